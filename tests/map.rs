//! `cygni map`.

mod generated;

use std::process::Command;

use cygni::adventure::Adventure;
use cygni::authoring::map;
use quick_xml::Reader;
use quick_xml::events::Event;

const DOCK_NINE: &str = include_str!("check/dock-nine.md");

fn draw(source: &str) -> String {
    map::draw(&Adventure::parse(source).unwrap())
}

/// The names of the elements of a well-formed document.
fn elements(svg: &str) -> Vec<String> {
    let mut reader = Reader::from_str(svg);
    let mut names = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => names.push(tag.name().into_inner().to_owned()),
            Event::Eof => return names,
            _ => {}
        }
    }
}

/// The lines that draw passages.
fn boxes(svg: &str) -> impl Iterator<Item = &str> {
    svg.lines().filter_map(|line| line.find("<g id=\"p").map(|at| &line[at..]))
}

fn attribute<'a>(svg: &'a str, name: &str) -> &'a str {
    svg.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn read(svg: &str, name: &str) -> i32 {
    attribute(svg, name).parse().unwrap()
}

fn areas(sheet: &str) -> Vec<[i32; 4]> {
    boxes(sheet).map(|line| ["x", "y", "width", "height"].map(|name| read(line, name))).collect()
}

#[test]
fn fights_tests_and_endings_are_marked_in_colour_and_words() {
    let svg = draw(DOCK_NINE);
    for (title, class, words) in [
        ("Gate", "passage", "START"),
        ("Barrier", "test", "test luck"),
        ("Guards", "fight", "blaster fight"),
        ("Office", "victory", ">victory<"),
        ("Street", "defeat", ">defeat<"),
    ] {
        let drawn = boxes(&svg).find(|line| line.contains(title)).unwrap();
        assert!(drawn.contains(&format!("class=\"{class}\"")) && drawn.contains(words), "{drawn}");
    }
    assert_eq!((svg.matches("class=\"way\"").count(), svg.matches("class=\"way gated\"").count()), (5, 2));
    assert!(svg.contains(">unlucky<") && svg.contains(">escape<"));
}

#[test]
fn a_long_book_shows_every_passage_and_link_with_no_box_on_another() {
    let book = Adventure::parse(&generated::book(400)).unwrap();
    let svg = map::draw(&book);
    assert_eq!(boxes(&svg).count(), 400);
    let links = book.ids().flat_map(|id| book[id].choices.iter().map(move |choice| (id, choice.target)));
    let links: std::collections::BTreeSet<_> = links.filter(|&(from, to)| Some(from) != to).collect();
    let crossing = elements(&svg).iter().filter(|name| *name == "a").count();
    assert_eq!(svg.matches("class=\"way").count() + crossing, links.len());
    assert!(crossing * 10 < links.len(), "{crossing} links are not drawn");

    for sheet in svg.split("class=\"sheet\"").skip(1) {
        let areas = areas(sheet);
        for (index, a) in areas.iter().enumerate() {
            let apart = |b: &[i32; 4]| (0..2).any(|i| a[i] + a[i + 2] <= b[i] || b[i] + b[i + 2] <= a[i]);
            assert!(areas[..index].iter().all(apart), "{a:?}");
        }
    }
}

#[test]
fn no_arrow_passes_behind_a_box_or_leaves_its_sheet() {
    let svg = draw(include_str!("../content/adventures/aleph-cygni.md"));
    let mut legs = 0;
    for sheet in svg.split("class=\"sheet\"").skip(1) {
        let (areas, width) = (areas(sheet), read(sheet, "width"));
        for path in sheet.split("class=\"way").skip(1).map(|way| attribute(way, "d")) {
            // Each curve stays within the rectangle between its ends.
            let ends = path.split('V').next().unwrap()[1..].split('C').map(|curve| {
                let mut numbers = curve.rsplit(' ').map(|number| number.parse::<i32>().unwrap());
                let y = numbers.next().unwrap();
                [numbers.next().unwrap(), y]
            });
            for leg in ends.collect::<Vec<_>>().windows(2) {
                let clear = |area: &[i32; 4]| {
                    (0..2).any(|i| {
                        leg.iter().all(|at| at[i] <= area[i] + 1)
                            || leg.iter().all(|at| at[i] >= area[i] + area[i + 2] - 1)
                    })
                };
                assert!(areas.iter().all(clear) && (10..width - 10).contains(&leg[0][0]), "{path}");
                legs += 1;
            }
        }
    }
    assert!(legs > 300, "{legs}");
}

#[test]
fn the_ways_back_to_a_hub_are_written_and_not_drawn() {
    let drawn = |rooms: usize| {
        let doors: String = (0..rooms).map(|room| format!("- [In](#{room})\n")).collect();
        let rooms: String = (0..rooms).map(|room| format!("## {room}\n- [Out](#hall)\n")).collect();
        let svg = draw(&format!("# Book\n## Hall\n{doors}{rooms}"));
        (svg.matches("class=\"way").count(), svg.matches(">↑ Hall<").count())
    };
    assert_eq!([drawn(2), drawn(3)], [(4, 0), (3, 3)]);
}

#[test]
fn a_books_text_stays_text() {
    let hostile = "\\<script>&amp;\"\u{1b}\u{ffff}";
    let svg =
        draw(&format!("# {hostile}\n`manual`\n## {hostile} a\n- [{hostile}](#b)\n- [Go](#x&y)\n## B\n"));
    assert!(!elements(&svg).contains(&"script".to_owned()) && !svg.contains(['\u{1b}', '\u{ffff}']));
    assert_eq!(svg.matches("&lt;script&gt;&amp;&quot;").count(), 4);
    assert!(svg.contains("missing: x&amp;y"));
}

#[test]
fn passages_that_all_link_to_each_other_are_spread_over_sheets() {
    let choices: String = (0..30).map(|to| format!("- [Go](#{to})\n")).collect();
    let svg = draw(&(0..30).fold("# Mesh\n".to_owned(), |book, at| format!("{book}## {at}\n{choices}")));
    assert_eq!(boxes(&svg).count(), 30);
    assert!(svg.contains("Sheet 3"));
}

#[test]
fn the_command_writes_a_map_but_never_over_the_book_or_of_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let run = |book: &str, output: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cygni"));
        let output = command.args(["map", book, "-o", output]).current_dir(&folder).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    std::fs::write(path("dock.md"), DOCK_NINE).unwrap();
    std::fs::write(path("broken.md"), DOCK_NINE.replace("#street", "#stret")).unwrap();

    assert!(run("dock.md", "map.svg").0);
    assert_eq!(std::fs::read_to_string(path("map.svg")).unwrap(), draw(DOCK_NINE));
    assert!(!run("dock.md", "./dock.md").0);
    assert_eq!(std::fs::read_to_string(path("dock.md")).unwrap(), DOCK_NINE);
    let (passed, complaint) = run("broken.md", "broken.svg");
    assert!(!passed && complaint.contains("broken.md:10:3") && !path("broken.svg").exists(), "{complaint}");
}

#[test]
fn splits_roles_clues_and_secrets_are_marked() {
    let svg = draw(
        "# T\n`role Pilot` Flies.\n\n## A\n`split 2`\n\n- [B](#b) `as Pilot`\n- [C](#c)\n\n\
         ## B\nInk. `clue One Ink` `only Pilot` \n\n`pause`\n\n- [C](#c)\n\n\
         ## C\n`regroup` `secret vote`\n\n- [D](#d)\n- [E](#e)\n\n\
         ## D\n`roll 1d6 secretly`\n\n- [E](#e) `on 1-6`\n\n## E\n`end victory`\n",
    );
    let marks = [
        "split 2",
        "as Pilot",
        "clue: One Ink",
        "only Pilot",
        "pause",
        "regroup",
        "secret vote",
        "roll 1d6 secretly",
    ];
    for mark in marks {
        assert!(svg.contains(&format!(">{mark}<")), "{mark}");
    }
}
