//! `/campaign` and `/forget`.

use super::declare::{self, Context, slash_commands};
use crate::campaign::{Action, GmAction};
use crate::discord::Never;
use crate::service::Command;

/// Export, end, bring back or delete a campaign
#[poise::command(slash_command, subcommands("export", "end", "restore", "delete"))]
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

    /// Bring back, or export, an earlier campaign whose GM you are
    pub fn restore() -> Command {
        Command::Restore
    }

    /// Erase you from every campaign, on every server and in every DM
    pub fn forget() -> Command {
        Command::Forget
    }

    /// Delete this channel's campaigns: your own, or all of them if you manage it
    pub fn delete() -> Command {
        Command::Delete
    }
);
