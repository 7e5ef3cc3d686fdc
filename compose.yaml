# Put DISCORD_TOKEN, and any other setting, in .env beside this file.
services:
  cygni:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    # The bot takes up to 25 seconds to finish what is in flight.
    stop_grace_period: 30s

volumes:
  data:
