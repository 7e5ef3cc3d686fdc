use cygni::input::answer::{is_exactly, is_within};

fn gives(answer: &str, typed: &str) -> bool {
    is_exactly(answer, typed) || is_within(answer, typed)
}

#[test]
fn an_answer_is_found_alone_or_inside_a_sentence() {
    for (answer, typed) in [
        ("Tapp", "It's Tapp"),
        ("Tapp", "Well, I think it’s Mr. TAPP!"),
        ("Tapp", "the poisoner is Tapp"),
        ("Tapp", "Tapp murdered the clerk"),
        ("Anselm Roe", "we accuse anselm roe"),
        ("2291", "the code is ２２９１."),
        ("2291", "2 2 9 1"),
        ("2291", "2,291"),
        ("-40", "minus 40"),
        ("-40", "it is −40"),
        ("K-9", "k9"),
        ("thirty-seven", "Thirty Seven"),
    ] {
        assert!(gives(answer, typed), "{typed}");
    }
}

#[test]
fn a_list_a_denial_and_another_number_are_no_answer() {
    for (answer, typed) in [
        ("Tapp", "Dunnock, Tapp, Maddern"),
        ("Tapp", "dunnock tapp maddern"),
        ("Tapp", "It's Tapp or Dunnock"),
        ("Tapp", "Tapp and Dunnock"),
        ("Tapp", "maybe Dunnock maybe Tapp"),
        ("cook", "the butler, the cook"),
        ("Tapp", "It's not Tapp"),
        ("Tapp", "It's Tapper"),
        ("40", "39 40 41"),
        ("40", "-40"),
        ("-40", "40"),
        ("40", "it is minus 40"),
        ("40", "4.0"),
        ("40", "140"),
    ] {
        assert!(!gives(answer, typed), "{typed}");
    }
}
