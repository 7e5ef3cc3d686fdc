//! Directives in quotation marks, which players would read as prose.

use std::sync::LazyLock;

use regex::Regex;

use crate::adventure::Finding;

/// What no character would say: these are directives wherever they stand.
const UNMISTAKABLE: &str = r"(?:all )?(?:gain|lose|pay) [0-9][0-9d+,]*(?: \pL+){1,2}|(?:all |best )?test (?:luck|skill)
    |fight (?:blaster|melee|ship)|end (?:victory|partial|defeat)|roll [1-6]d6|if has [\pL ]+|split [1-6]";
/// These are directives only in lower case, after a line's last sentence or its link.
const VERBS: &str = "gain|lose|restore|pay|all|set|clear|add|subtract|if|otherwise|test|best|roll|on|answer|lucky
    |unlucky|passed|failed|success|failure|won|lost|escape|fight|once|shop|kill|end|draw|grant|discard|use|mission
    |rest|capture|pause|regroup|secret|clue|role|only|as|party|minutes|supply|score|manual";
const QUOTE: &str = r#"['"‘’“”„´«»]"#;

static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    let one_line = |pattern: &str| pattern.lines().map(str::trim_start).collect::<String>();
    let anywhere = format!(r"{QUOTE}(?P<anywhere>(?i:{})){QUOTE}", one_line(UNMISTAKABLE));
    let words = format!(r"(?:{})(?: [\pL0-9 +<>=_,-]{{0,80}}[\pL0-9])?", one_line(VERBS));
    let at_end = format!(
        r"(?:^|[.!?)`] +){QUOTE}(?P<at_end>{words}){QUOTE}(?: *(?:{QUOTE}{words}{QUOTE}|`[^`\n]*`))* *$"
    );
    Regex::new(&format!("(?mR){anywhere}|{at_end}")).expect("a valid pattern")
});

pub(super) fn check(source: &str, found: &mut Vec<Finding>) {
    let mut offset = 0;
    let mut in_comment = false;
    for line in source.split_inclusive('\n') {
        in_comment |= line.starts_with("<!--");
        if !in_comment && let Some(quoted) = QUOTED.captures(line) {
            let words = quoted.name("anywhere").or(quoted.name("at_end")).expect("one of the two matched");
            let is_in_directive = line[..words.start()].matches('`').count() % 2 == 1;
            let is_repeated = line.to_lowercase().contains(&format!("`{}`", words.as_str().to_lowercase()));
            if !is_in_directive && !is_repeated {
                let at = offset + words.start()..offset + words.end();
                let finding =
                    if quoted.name("anywhere").is_some() { Finding::error } else { Finding::warning };
                let repair = format!("put a directive between backticks: `{}`", words.as_str());
                found.push(finding(&at, "in quotation marks this is prose, and does nothing", repair));
            }
        }
        in_comment &= !line.contains("-->");
        offset += line.len();
    }
}
