//! What the heroes face right now, with its odds.

use super::words::{self, bold, gauge};
use super::{Card, Tone, View, controls, lines};
use crate::adventure::report::count;
use crate::campaign::Campaign;
use crate::odds::{self, Effort, LuckOffer};
use crate::rules::combat::{Fight, FightKind, Fighter, Standing, numbers};
use crate::rules::mission::Mission;
use crate::rules::sheet::Stat;
use crate::rules::trial::{Test, Trial, TrialKind};
use crate::rules::{Activity, Party};
use crate::text::{self, escape};
use crate::view::help::card_rules;

/// A phone cuts off a button's label at about this many characters.
const PHONE_LABEL: usize = 44;
const CHOICES_ROOM: usize = 1600;
const VOTERS_NAMED: usize = 6;

pub fn add_to(card: &mut Card, view: View) {
    let campaign = view.campaign;
    let (party, shows_odds) = (&campaign.game.party, !campaign.settings.hide_odds);
    if let Some((offered, _)) = party.offered() {
        let advice = "Nobody has room for it. Drop a card, or give one away, or let this one go.".into();
        return card.field(&format!("🃏 {}", offered.name), [card_rules(offered), advice]);
    }
    match campaign.game.activity.current() {
        Activity::Fight(fight) => fighting(card, campaign, fight),
        Activity::Trial(trial) => testing(card, party, trial, shows_odds),
        Activity::Mission(mission) => planning(card, party, mission, shows_odds),
        Activity::Rest(_) => {
            card.field(
                "Rest",
                ["Each hero may try one repair, or else recover STAMINA. Then press Rest.".into()],
            );
        }
        Activity::Idle { .. } => idle(card, view),
    }
}

fn idle(card: &mut Card, view: View) {
    let campaign = view.campaign;
    if let Some(fight) = campaign.coming_fight(view.book) {
        card.field(words::fight(fight.kind), foes(&fight).chain(terms(&fight)));
        let odds =
            (!campaign.settings.hide_odds).then(|| odds::before(&campaign.game.party, &fight, Effort::Card));
        return card.field("Odds", odds.map(words::to_win));
    }
    let choices = campaign.choices(view.book);
    let is_voting = campaign.votes() && campaign.seats().nth(1).is_some() && campaign.has_decision(view.book);
    if is_voting {
        voting(card, view);
    } else if choices.iter().any(|open| controls::choice_label(open).chars().count() > PHONE_LABEL) {
        let is_short_list = choices.len() <= controls::CHOICE_BUTTONS;
        let shown = choices.iter().filter(|open| is_short_list || text::width(&open.choice.label) > 100);
        let room = CHOICES_ROOM / shown.clone().count().max(1);
        let listed = |open| format!("• {}", escape(&text::clip(&controls::whole_choice_label(open), room)));
        card.field(super::CHOICES, shown.map(listed));
    }
    let hint = match view.book {
        None if campaign.log.is_empty() => {
            "Read from a paper book, or make it up. `/fight`, `/luck` and `/test` roll the dice; `/adjust` and \
             `/note` keep your sheet; `/help` has the rest."
        }
        Some(book) if book.settings.manual && choices.iter().all(|open| open.blocked.is_some()) => {
            "Follow the text with `/turn`, `/luck`, `/fight`, `/adjust` or `/note`. `/campaign end` ends the game."
        }
        Some(_) if campaign.is_at_dead_end(view.book) => {
            "No choice here is open to the party. The GM can rewind, `/gm undo`, or `/turn` to another passage."
        }
        _ => return,
    };
    card.field("What next", [hint.into()]);
}

fn voting(card: &mut Card, view: View) {
    let (campaign, choices) = (view.campaign, view.campaign.choices(view.book));
    let voters = |index: u8| {
        let ballots = campaign.wait.ballots.iter().filter(|&&(_, chosen)| chosen == index);
        ballots.filter_map(|&(voter, _)| campaign.seat(voter)).map(|seat| &seat.name).collect::<Vec<_>>()
    };
    let mut shown: Vec<_> = choices.iter().map(|open| (open, voters(open.index))).collect();
    // Of a long list, only the leaders are shown.
    if shown.len() > controls::CHOICE_BUTTONS {
        shown.retain(|(_, voters)| !voters.is_empty());
        shown.sort_by_key(|(_, voters)| std::cmp::Reverse(voters.len()));
    }
    let unshown: usize = shown.iter().skip(controls::CHOICE_BUTTONS).map(|(_, voters)| voters.len()).sum();
    let tally = shown.iter().take(controls::CHOICE_BUTTONS).map(|(open, voters)| {
        let is_named =
            (1..=VOTERS_NAMED).contains(&voters.len()) && campaign.wait.ballots.len() <= 2 * VOTERS_NAMED;
        let named = if is_named { format!(" ({})", escape(&words::list(voters))) } else { String::new() };
        format!("**{}** · {}{named}", voters.len(), escape(&controls::choice_label(open)))
    });
    let tally = tally.chain((unshown > 0).then(|| format!("{} for other choices", count(unshown, "vote"))));
    let closing = match campaign.wait.vote_closes {
        Some(at) => format!("Closes <t:{at}:R>, or at a majority. You may change your vote."),
        None => format!(
            "Closes {} after the first vote, or at a majority.",
            words::duration(campaign.settings.deadline())
        ),
    };
    card.field("🗳️ Vote", tally.chain([closing]));
}

fn foes(fight: &Fight) -> impl Iterator<Item = String> {
    let [attack, _] = words::fight_scores(fight.kind);
    fight.foes.iter().map(move |foe| {
        if foe.down {
            return format!("~~{}~~ down", escape(&foe.name));
        }
        let mut line = format!("{} {} · {attack} {}", bold(&foe.name), gauge(foe.health), foe.skill);
        line.extend(foe.damage.filter(|_| !foe.mind).map(|damage| format!(" · hits for {damage}")));
        line.extend(foe.missile_damage.map(|damage| format!(" · a missile takes only {damage}")));
        line.extend(foe.mind.then_some(" · attacks the mind"));
        line
    })
}

fn terms(fight: &Fight) -> Option<String> {
    let terms = fight.terms;
    let escape = terms.escape_after.map(|after| match after {
        0 => "you may escape".to_owned(),
        _ => format!("you may escape after round {after}"),
    });
    let flags = [
        (terms.in_turn && fight.foes.len() > 1, "one at a time"),
        (terms.no_weapons, "no weapons"),
        (terms.no_luck, "no Luck"),
        (terms.nonlethal, "not to the death"),
    ];
    let flags = flags.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words.to_owned());
    let all: Vec<String> = flags.chain(escape).collect();
    (!all.is_empty()).then(|| format!("*Terms: {}.*", all.join("; ")))
}

fn fighter(campaign: &Campaign, fight: &Fight, fighter: &Fighter) -> String {
    let (party, hero) = (&campaign.game.party, fighter.hero);
    let sheet = &party[hero];
    match fighter.standing {
        Standing::Down => return format!("~~{}~~ down", escape(&sheet.name)),
        Standing::Left if fighter.wound.is_none() => return format!("{} has left", escape(&sheet.name)),
        _ => {}
    }
    let attack = words::value(&fight.attack_value(party, hero));
    if fight.kind == FightKind::Ship {
        let (craft, missiles) = (party.craft(hero), count(sheet.missiles as usize, "missile"));
        let pilot =
            if fight.fighters.len() > 1 { format!(" ({})", escape(&sheet.name)) } else { String::new() };
        return format!(
            "{}{pilot} {} · WEAPONS {attack} · {missiles}",
            bold(&craft.name),
            gauge(craft.shields)
        );
    }
    let mut line =
        format!("{} {} · SKILL {attack} · LUCK {}", bold(&sheet.name), gauge(sheet.stamina), sheet.luck.now);
    if !campaign.settings.omitted.hides(&Stat::Pills) {
        line.extend([" · ", &count(sheet.pills as usize, "pill")]);
    }
    line
}

fn luck_offer(party: &Party, fight: &Fight, fighter: &Fighter, offer: Option<LuckOffer>) -> Option<String> {
    let (wound, sheet) = (fighter.wound?, &party[fighter.hero]);
    let (what, [lucky, unlucky]) = match wound.dealt_to {
        Some(foe) => (
            format!("{} deals {} to {}", escape(&sheet.name), wound.damage, escape(&fight.foe(foe).name)),
            [true, false].map(|lucky| numbers::dealt_with_luck(wound.damage, lucky)),
        ),
        None => (
            format!("{} takes {}", escape(&sheet.name), wound.damage),
            [true, false].map(|lucky| numbers::taken_with_luck(wound.damage, lucky)),
        ),
    };
    let mut line = format!("{what}. Test Luck to make it {lucky}, or {unlucky} if unlucky.");
    if wound.dealt_to.is_none() && wound.damage >= sheet.stamina.now {
        line += " **Only Luck can save them.**";
    }
    if let Some(LuckOffer { testing, passing }) = offer {
        let [testing, passing] = [testing, passing].map(|win| format!("{:.1}%", (win * 100.0).min(99.9)));
        line += &match testing == passing {
            true => format!("\nTo win: {testing} either way."),
            false => format!("\nTo win: {testing} if you test, {passing} if not."),
        };
    }
    Some(line)
}

fn fighting(card: &mut Card, campaign: &Campaign, fight: &Fight) {
    let party = &campaign.game.party;
    card.tone = Tone::Danger;
    let heroes = fight.fighters.iter().map(|one| fighter(campaign, fight, one));
    let companions = fight.front_line(party).filter_map(|(_, companion)| {
        let (health, body) = (party.holding(companion)?.health()?, companion.body()?);
        Some(format!("{} {} · SKILL {}", companion.name, gauge(health), body.skill))
    });
    let (odds, offer) = (!campaign.settings.hide_odds).then(|| odds::card(party, fight)).unzip();
    let odds = odds.map(|odds| format!("Odds: {}", words::to_win(odds)));
    let [_, health] = words::fight_scores(fight.kind);
    card.field(health, heroes.chain(companions).chain(foes(fight)).chain(terms(fight)).chain(odds));
    card.field(
        "🍀 Luck",
        fight.fighters.iter().filter_map(|one| luck_offer(party, fight, one, offer.flatten())),
    );
}

fn testing(card: &mut Card, party: &Party, trial: &Trial, shows_odds: bool) {
    let odds =
        trial.chance(party).filter(|_| shows_odds).map(|chance| format!(" · {}", words::percent(chance)));
    let odds = odds.unwrap_or_default();
    let test = match trial.kind {
        TrialKind::Test(test) => test,
        TrialKind::Throw(_) => return,
        TrialKind::Spying(_) if trial.exposed => {
            return card.field("Enemy spies", ["A card can still foil them.".into()]);
        }
        TrialKind::Spying(size) => {
            let line = format!("They roll {size}d6, and any 6 gives you away.");
            let safe = if odds.is_empty() { "" } else { " to stay safe" };
            return card.field(&format!("Enemy spies{odds}{safe}"), [line]);
        }
    };
    let needs = trial.heroes.iter().map(|&hero| {
        let prospect = trial.prospect(party, hero, test);
        let (who, value) = (escape(&prospect.who), words::value(&prospect.value));
        match (prospect.jammed_by, test.difficulty()) {
            (Some(jammer), _) => format!("The {} will shut the base down.", jammer.name),
            (None, Some(difficulty)) => {
                let disguise =
                    if prospect.disguise.is_some() { " If tracked, it may pass as civilian." } else { "" };
                format!("{who} needs {difficulty} or more on two dice + {value}.{disguise}")
            }
            (None, None) => format!(
                "{who} needs {value} or less on {}.",
                if test.dice() == 1 { "one die" } else { "two dice" }
            ),
        }
    });
    let heading =
        if test == Test::Luck { "Test your Luck".into() } else { format!("Test of {}", words::test(test)) };
    card.field(&(heading + &odds), needs);
}

fn planning(card: &mut Card, party: &Party, mission: &Mission, shows_odds: bool) {
    let briefing = mission.briefing;
    let odds = if shows_odds {
        format!(" · {}", words::odds(odds::mission(party, mission)))
    } else {
        String::new()
    };
    let sixes = if briefing.needs == 1 { "one 6".into() } else { format!("{} sixes", briefing.needs) };
    let line = format!(
        "{} leads, with {}d6 and {}. You need {sixes}. A 1 on an ordinary die brings an event.",
        bold(&party[mission.leader].name),
        briefing.size,
        lines::bonus_dice(&mission.bonus(party)),
    );
    card.field(&format!("{} mission{odds}", briefing.kind.rules().name), [line]);
}
