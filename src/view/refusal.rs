//! A "no", with why and what to do instead.

use super::words::{self, bold};
use super::{Button, Message, Press};
use crate::campaign::{MAX_BOOKMARKS, MAX_DEADLINE, MAX_NOTES, MAX_SEATS, Refusal};
use crate::rules::Refusal as Rule;
use crate::rules::catalogue::HEROES;
use crate::rules::combat::{FightKind, FoesError, MAX_FOES};
use crate::rules::possessions::{Limit, MAX_CARDS, class_limit};
use crate::rules::sheet::{MAX_OWN_STATS, MAX_SCORE};
use crate::text::{self, escape};

pub fn look_button() -> Button {
    Button::new("Show the live card", Press::Look).emoji("👁️")
}

pub fn message(refusal: &Refusal) -> Message {
    let button = match refusal {
        Refusal::NotJoined => Some(Button::new("Join", Press::Join).emoji("➕")),
        Refusal::Stale
        | Refusal::StoryOver
        | Refusal::NoSuchChoice
        | Refusal::Rule(Rule::NotNow | Rule::Busy | Rule::OfferPending(_)) => Some(look_button()),
        _ => None,
    };
    Message::aside(table(refusal)).with_buttons(button)
}

/// Plain text.
pub fn foes(kind: FightKind, error: &FoesError) -> String {
    let ([attack, health], example) = match kind {
        FightKind::Ship => (words::fight_scores(kind), "Cutter 9/3"),
        _ => (words::fight_scores(kind), "Guard 7/8, 2x Thug 6/5"),
    };
    match error {
        FoesError::None => format!("Name the foes with their {attack}/{health}, such as “{example}”."),
        FoesError::TooMany => format!("A fight can have at most {MAX_FOES} foes."),
        FoesError::Unknown(part) => {
            format!(
                "“{part}” has no scores, and is no foe that I know. Give {attack}/{health}, such as “{example}”."
            )
        }
        FoesError::WrongKind(part) => {
            format!("“{part}” is not for this kind of fight, which takes {attack}/{health}.")
        }
        FoesError::OutOfRange(part) => {
            format!("The scores of “{part}” are out of range: at most {MAX_SCORE}, and STAMINA at least 1.")
        }
    }
}

fn table(refusal: &Refusal) -> String {
    let fixed = match refusal {
        Refusal::Rule(refusal) => return rule(refusal),
        Refusal::Stale => "That button has been pressed already, or the game has moved on. Nothing changed.",
        Refusal::Closed => {
            "This campaign is closed. `/play` or `/join` starts a new one, and `/gm undo` reopens it."
        }
        Refusal::StoryOver => "The story is over. `/play` starts another, and `/gm rewind` goes back.",
        Refusal::NotJoined => "You have not joined this campaign, so nothing changed. Join it to play.",
        Refusal::TheyHaveNotJoined => "That person has not joined this campaign. They can with `/join`.",
        Refusal::GmOnly => {
            "Only the GM can do that: whoever started the campaign, or anyone with Manage Channels."
        }
        Refusal::Scripted => {
            "This adventure sets the scene and keeps the sheets itself, so only the GM can do that."
        }
        Refusal::NotLead(lead) => {
            return format!(
                "It is {}'s turn to choose. **Nudge** reminds them, and after the deadline passes it on.",
                bold(lead)
            );
        }
        Refusal::NotDriver(driver) => {
            return format!(
                "{} is driving, and handles fights and supplies. Your turn comes round.",
                bold(driver)
            );
        }
        Refusal::AlreadyJoined => {
            "You have joined already. `/sheet` shows your hero, and `/rename` changes their name."
        }
        Refusal::Barred => {
            "The GM has removed you from this campaign, and can let you back with `/gm kick readmit:True`."
        }
        Refusal::PartyFull(most) => {
            return format!("The party is full at {most}. A thread can have a campaign of its own.");
        }
        Refusal::TooManySeats => {
            return format!("{MAX_SEATS} people have joined this campaign, which is the most it can have.");
        }
        Refusal::DeathIsFinal => {
            "Death is final in this campaign. The GM can change that with `/gm settings new-heroes:`."
        }
        Refusal::SheetIsKept => {
            "Your hero is already rolled, and keeps their sheet. Use `/join` with no options."
        }
        Refusal::ImperialsNeedTable => "Only an open table has an Imperial side. Join without `side:`.",
        Refusal::NamedHeroesAreRebels => "The named heroes are all Rebels. Leave out `as:` or `side:`.",
        Refusal::UnknownHero(typed) => {
            let known = words::list(HEROES.iter().map(|hero| &hero.name));
            return format!(
                "No hero is called “{}”. There are {known}. To name your own, use `name:`.",
                escape(typed)
            );
        }
        Refusal::HeroTaken(hero) => {
            return format!("{} is already taken in this campaign. Pick another.", bold(hero));
        }
        Refusal::BadSheet(part) => {
            return format!(
                "I cannot read the sheet at “{}”. Write it like `SKILL 9, STAMINA 14/20, LUCK 10, Gold 5`.",
                escape(part)
            );
        }
        Refusal::NoSuchChoice => "That choice is not open now.",
        Refusal::MissingPassage(link) => return format!("The book has no passage “{}”.", escape(link)),
        Refusal::WrongAnswer => "That gets you nowhere. Try another answer, or take another way.",
        Refusal::NobodyAwaited => "The game is not waiting for anyone else.",
        Refusal::TooSoon(at) => {
            return format!("They have been nudged. Nudge again <t:{at}:R> to go on without them.");
        }
        Refusal::NotAnOption => {
            "That is not one of their options now. Pick one from the list, or leave it out for the default."
        }
        Refusal::EmptyText => "That needs a name or some words.",
        Refusal::TextTooLong(most) => return format!("That is too long: the limit is {most} characters."),
        Refusal::NothingToChange => "That would change nothing.",
        Refusal::TooManyNotes => {
            return format!("A sheet holds {MAX_NOTES} notes. Rub one out with `/note remove:`.");
        }
        Refusal::NoSuchNote(note) => return format!("There is no note “{}” on the sheet.", escape(note)),
        Refusal::UnknownStat { typed, near } => {
            let advice = near.as_ref().map_or("A gain with `/adjust` puts it there.".into(), |near| {
                format!("Did you mean {}?", bold(near))
            });
            return format!("There is no “{}” on the sheet. {advice}", escape(typed));
        }
        Refusal::TooManyStats => {
            return format!(
                "A sheet holds {MAX_OWN_STATS} scores of your own. `/note remove:` takes one off."
            );
        }
        Refusal::NotOnSheet(stat) => {
            return format!("This campaign does without {}.", escape(words::stat(stat)));
        }
        Refusal::Foes(kind, error) => return escape(&foes(*kind, error)),
        Refusal::RestedAlready => {
            "The party has rested already. It can rest again after a fight or a mission."
        }
        Refusal::DeckEmpty => "The deck is empty. `/gear deck` shows where every card is.",
        Refusal::InPlay(card) => {
            return format!("The {} is already in play. Its holder can `/gear give` it.", card.name);
        }
        Refusal::NoCaptive => "There is no such captive.",
        Refusal::BadDeadline => {
            return format!(
                "Give a deadline such as `45s`, `10 min` or `2 days`, of at most {}.",
                words::duration(MAX_DEADLINE)
            );
        }
        Refusal::BookSetsSheet => "This adventure decides what is on the sheet.",
        Refusal::UndoLimit(0) => "There is nothing to undo.",
        Refusal::UndoLimit(most) => {
            return format!("You can undo from 1 to {most} steps now. Bookmarks reach further.");
        }
        Refusal::TooManyBookmarks => {
            return format!("A campaign holds {MAX_BOOKMARKS} bookmarks. Use one of their names again.");
        }
        Refusal::NoSuchBookmark(known) if known.is_empty() => {
            "There is no such place to go back to. `/gm bookmark` sets one."
        }
        Refusal::NoSuchBookmark(known) => {
            return format!("There is no such bookmark. There are: {}.", escape(&words::list(known)));
        }
    };
    fixed.into()
}

fn rule(refusal: &Rule) -> String {
    let fixed = match refusal {
        Rule::NotNow => "That cannot be done just now.",
        Rule::Dead(hero) => {
            return format!("{} is dead. `/join` rolls a new hero once no fight is on.", bold(hero));
        }
        Rule::Captive(hero) => return format!("{} is a captive, and must be freed first.", bold(hero)),
        Rule::Gone(hero) => return format!("{} has left the game. `/join` brings them back.", bold(hero)),
        Rule::OthersRoll(hero) => return format!("This roll is {}'s.", bold(hero)),
        Rule::Lacks { stat, has: 0, needs: 1 } => {
            return format!("You have no {} left.", escape(words::stat(stat)));
        }
        Rule::Lacks { stat, has, needs } => {
            return format!(
                "That takes {}, and you have {}.",
                escape(&words::amount(*needs, stat)),
                text::thousands(*has)
            );
        }
        Rule::AmountOutOfRange { most } => {
            return format!("That amount is out of range: it must be from 1 to {}.", text::thousands(*most));
        }
        Rule::NotASupply(stat) => return format!("{} cannot be handed over.", escape(words::stat(stat))),
        Rule::NotAScore(stat) => {
            return format!(
                "There is no Initial value for {}. Leave out `initial:`.",
                escape(words::stat(stat))
            );
        }
        Rule::ToSelf => "You have that already. Name someone else.",
        Rule::FullStamina => "Your STAMINA is full, so that would be wasted.",
        Rule::NotInFight => "Your hero is not in this fight.",
        Rule::AlreadyActed => "You have acted in this round. It goes on when the others have.",
        Rule::WoundPending => "A wound is waiting: test Luck on it, or let it stand.",
        Rule::NoWoundToTest => {
            "You have no fresh wound to test Luck on. Each hand-to-hand wound allows one test."
        }
        Rule::NoSuchTarget => "That foe cannot be attacked now. Pick another.",
        Rule::MissiledTarget => {
            "You have sent a missile at that ship in this round. Phasers must go at another."
        }
        Rule::MissileFired => {
            "You have fired a missile in this round, so you can break off only in the next."
        }
        Rule::NoEscape => "There is no escape from this fight.",
        Rule::EscapeAfter(round) => return format!("You can escape only after round {round}."),
        Rule::NoWeapons => "This fight allows no weapons.",
        Rule::NotHeld(card) => {
            return format!("You do not hold the {}. `/gear deck` shows where it is.", card.name);
        }
        Rule::OutOfOrder(card) => {
            return format!("The {} is out of action until it is mended at a rest.", card.name);
        }
        Rule::NoUseNow(card) => {
            return format!(
                "The {} is no use just now. It becomes a button whenever it can help.",
                card.name
            );
        }
        Rule::NotAShip(card) => return format!("The {} is not a ship.", card.name),
        Rule::NoRoom { hero, card, limit } => {
            let why = match *limit {
                Limit::Side => "it belongs to the other side".into(),
                Limit::Total => format!("a hero holds at most {MAX_CARDS} cards"),
                Limit::Class(class) => format!(
                    "a hero holds at most {}",
                    crate::adventure::report::count(class_limit(class), words::class(class))
                ),
            };
            return format!("{} cannot take the {}: {why}.", bold(hero), card.name);
        }
        Rule::OfferPending(card) => return format!("First make room for the {}, or let it go.", card.name),
        Rule::DoseWouldKill => "A dose would kill you at this STAMINA.",
        Rule::AlreadyDosed => "You have had a dose already.",
        Rule::NotLanded => "That can be done only on the ground.",
        Rule::NotForSale(card) => return format!("The {} is not for sale.", card.name),
        Rule::NotDamaged => "That needs no mending.",
        Rule::NeverRepaired(card) => return format!("{} is not repaired, but heals at a rest.", card.name),
        Rule::UsedThisRest(card) => {
            return format!("The {} has been used in this rest, so that must wait for the next.", card.name);
        }
        Rule::RepairedThisRest(card) => {
            return format!("The {} was repaired in this rest, and is ready at the next.", card.name);
        }
        Rule::RepairTried => "You have tried your one repair of this rest.",
        Rule::RestFinished => "You have finished resting. The game goes on when the others have.",
        Rule::Busy => "Not in the middle of a fight, test, mission or rest. Finish that first.",
    };
    fixed.into()
}
