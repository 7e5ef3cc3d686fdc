//! `/campaign`.

use super::declare::{self, Context, slash_commands};
use crate::campaign::{Action, GmAction};
use crate::discord::Never;
use crate::service::Command;

/// Export, end or delete this channel's campaign
#[poise::command(slash_command, subcommands("export", "end", "delete"))]
pub async fn campaign(_: Context<'_>) -> Result<(), Never> {
    Ok(())
}

slash_commands!(
    /// Get the whole game as a write-up to read, and as JSON
    pub fn export(
        #[description = "The campaign before this one"]
        #[flag]
        previous: bool,
    ) -> Command {
        Command::Export { previous }
    }

    /// Close the campaign, and reveal the seed of its dice
    pub fn end() -> Action {
        Action::Gm(GmAction::Close)
    }

    /// Delete everything stored of this channel's campaigns
    pub fn delete() -> Command {
        Command::Delete
    }
);
