//! What the heroes face right now, with its odds.

use super::help::card_rules;
use super::line::{Line, emphasis, prose, say, strong, struck};
use super::words::{self, gauge};
use super::{Panel, Tone, View, choosing, events};
use crate::adventure::report::count;
use crate::campaign::Campaign;
use crate::odds::{self, LuckOffer};
use crate::rules::combat::{Fight, Fighter, Standing, numbers};
use crate::rules::mission::Mission;
use crate::rules::sheet::Stat;
use crate::rules::trial::{Test, Trial, TrialKind};
use crate::rules::{Activity, Party};

pub fn add_to(panel: &mut Panel, view: View) {
    let campaign = view.campaign;
    choosing::add_whispers(panel, campaign);
    let (party, shows_odds) = (&campaign.game.party, !campaign.settings.hide_odds);
    if let Some((offered, finder)) = party.offered() {
        let advice = if party.takers(offered, finder).is_empty() {
            "Nobody has room for it. Drop a card, or give one away, or let this one go."
        } else {
            "Who takes it? Any of you may say."
        };
        return panel
            .section(&format!("🃏 {}", offered.name), [say![prose(card_rules(offered))], say![advice]]);
    }
    match campaign.game.scene.activity().current() {
        Activity::Fight(fight) => fighting(panel, campaign, fight),
        Activity::Trial(trial) => testing(panel, party, trial, shows_odds),
        Activity::Mission(mission) => planning(panel, party, mission, shows_odds),
        Activity::Rest(_) => {
            panel
                .section("Rest", ["Each hero may try one repair, or else recover STAMINA. Then press Rest."]);
        }
        Activity::Idle { .. } => idle(panel, view),
    }
}

fn idle(panel: &mut Panel, view: View) {
    let campaign = view.campaign;
    if let Some(fight) = campaign.coming_fight(view.book) {
        panel.section(words::fight(fight.kind), foes(&fight).chain(terms(&fight)));
        if !campaign.settings.hide_odds {
            panel.section("Odds", odds::coming(&campaign.game.party, &fight).map(words::to_win));
        }
        return;
    }
    let choices = campaign.choices(view.book);
    choosing::add_to(panel, view);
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
    panel.section("What next", [prose(hint)]);
}

fn foes(fight: &Fight) -> impl Iterator<Item = Line> {
    let [attack, _] = words::fight_scores(fight.kind);
    fight.foes.iter().map(move |foe| {
        if foe.down {
            return say![struck(&foe.name), " down"];
        }
        let mut line = say![strong(&foe.name), " ", gauge(foe.health), " · ", attack, " ", foe.skill];
        line.push(foe.damage.filter(|_| !foe.mind).map(|damage| say![" · hits for ", damage]));
        line.push(foe.missile_damage.map(|damage| say![" · a missile takes only ", damage]));
        line.push(foe.mind.then_some(" · attacks the mind"));
        line
    })
}

fn terms(fight: &Fight) -> Option<Line> {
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
    (!all.is_empty()).then(|| say![emphasis(format!("Terms: {}.", all.join("; ")))])
}

fn fighter(campaign: &Campaign, fight: &Fight, fighter: &Fighter) -> Line {
    let (party, hero) = (&campaign.game.party, fighter.hero);
    let sheet = &party[hero];
    match fighter.standing {
        Standing::Down => return say![struck(&sheet.name), " down"],
        Standing::Left if fighter.wound.is_none() => return say![sheet.name, " has left"],
        _ => {}
    }
    let attack = words::value(&fight.attack_value(party, hero));
    if fight.rules().is_aboard() {
        let (craft, missiles) = (party.craft(hero), count(sheet.missiles as usize, "missile"));
        let pilot = if fight.fighters.len() > 1 { say![" (", sheet.name, ")"] } else { Line::default() };
        return say![
            strong(&craft.name),
            pilot,
            " ",
            gauge(craft.shields),
            " · WEAPONS ",
            attack,
            " · ",
            missiles
        ];
    }
    let mut line =
        say![strong(&sheet.name), " ", gauge(sheet.stamina), " · SKILL ", attack, " · LUCK ", sheet.luck.now];
    if !campaign.settings.omitted.hides(&Stat::Pills) {
        line.push(say![" · ", count(sheet.pills as usize, "pill")]);
    }
    line
}

fn luck_offer(party: &Party, fight: &Fight, fighter: &Fighter, offer: Option<LuckOffer>) -> Option<Line> {
    let (wound, sheet) = (fighter.wound?, &party[fighter.hero]);
    let (what, [lucky, unlucky]) = match wound.dealt_to {
        Some(foe) => (
            say![sheet.name, " deals ", wound.damage, " to ", fight.foe(foe).name],
            [true, false].map(|lucky| numbers::dealt_with_luck(wound.damage, lucky)),
        ),
        None => (
            say![sheet.name, " takes ", wound.damage],
            [true, false].map(|lucky| numbers::taken_with_luck(wound.damage, lucky)),
        ),
    };
    let mut line = say![what, ". Test Luck to make it ", lucky, ", or ", unlucky, " if unlucky."];
    if wound.dealt_to.is_none() && wound.damage >= sheet.stamina.now {
        line.push(say![" ", strong("Only Luck can save them.")]);
    }
    if let Some(LuckOffer { testing, passing }) = offer {
        let [testing, passing] = [testing, passing].map(|win| format!("{:.1}%", (win * 100.0).min(99.9)));
        line.push(match testing == passing {
            true => say!["\nTo win: ", testing, " either way."],
            false => say!["\nTo win: ", testing, " if you test, ", passing, " if not."],
        });
    }
    Some(line)
}

fn fighting(panel: &mut Panel, campaign: &Campaign, fight: &Fight) {
    let party = &campaign.game.party;
    panel.tone = Tone::Danger;
    let heroes = fight.fighters.iter().map(|one| fighter(campaign, fight, one));
    let companions = fight.front_line(party).into_iter().filter_map(|(_, companion)| {
        let (health, body) = (party.holding(companion)?.health()?, companion.body()?);
        Some(say![companion.name, " ", gauge(health), " · SKILL ", body.skill])
    });
    let (odds, offer) = (!campaign.settings.hide_odds).then(|| odds::card(party, fight)).unzip();
    let odds = odds.flatten().map(|odds| say!["Odds: ", words::to_win(odds)]);
    let [_, health] = words::fight_scores(fight.kind);
    panel.section(health, heroes.chain(companions).chain(foes(fight)).chain(terms(fight)).chain(odds));
    panel.section(
        "🍀 Luck",
        fight.fighters.iter().filter_map(|one| luck_offer(party, fight, one, offer.flatten())),
    );
}

fn testing(panel: &mut Panel, party: &Party, trial: &Trial, shows_odds: bool) {
    let odds =
        trial.chance(party).filter(|_| shows_odds).map(|chance| format!(" · {}", words::percent(chance)));
    let odds = odds.unwrap_or_default();
    let test = match trial.kind {
        TrialKind::Test(test) => test,
        TrialKind::Throw(_) => return,
        TrialKind::Spying(_) if trial.exposed => {
            return panel.section("Enemy spies", ["A card can still foil them."]);
        }
        TrialKind::Spying(size) => {
            let line = format!("They roll {size}d6, and any 6 gives you away.");
            let safe = if odds.is_empty() { "" } else { " to stay safe" };
            return panel.section(&format!("Enemy spies{odds}{safe}"), [line]);
        }
    };
    let needs = trial.heroes.iter().map(|&hero| {
        let prospect = trial.prospect(party, hero, test);
        let (who, value) = (&prospect.who, words::value(&prospect.value));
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
    panel.section(&(heading + &odds), needs);
}

fn planning(panel: &mut Panel, party: &Party, mission: &Mission, shows_odds: bool) {
    let briefing = mission.briefing;
    let odds = if shows_odds {
        format!(" · {}", words::odds(odds::mission(party, mission)))
    } else {
        String::new()
    };
    let sixes = if briefing.needs == 1 { "one 6".into() } else { format!("{} sixes", briefing.needs) };
    let line = say![
        strong(&party[mission.leader].name),
        " leads, with ",
        briefing.size,
        "d6 and ",
        events::bonus_dice(&mission.bonus(party)),
        ". You need ",
        sixes,
        ". A 1 on an ordinary die brings an event."
    ];
    panel.section(&format!("{} mission{odds}", briefing.kind.rules().name), [line]);
}
