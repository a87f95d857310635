use super::*;

fn tokens(text: &str) -> String {
    let mut found = Vec::new();
    tokenize(text, &mut |token| found.push(token.text));
    found.join(" ")
}

#[test]
fn a_name_is_indexed_whole_and_in_parts() {
    for (text, expected) in [
        ("work_mem", "work_mem work mem"),
        ("os.path.join()", "os.path.join os path join"),
        (
            "Vec::with_capacity",
            "Vec::with_capacity Vec with_capacity with capacity",
        ),
        (
            "getElementById",
            "getElementById get ElementById Element ById By Id",
        ),
        ("HTTPServer URLs", "HTTPServer HTTP Server URLs"),
        ("use --skip-cache", "use --skip-cache skip-cache skip cache"),
        ("C++, C# and C.", "C++ C C# C and C"),
        ("utf8 404 3.11", "utf8 utf 8 404 3.11 3 11"),
        ("a.__init__", "a.__init__ a __init__ init"),
        ("9f86d081", "9f86d081"),
    ] {
        assert_eq!(tokens(text), expected);
    }
}

#[test]
fn punctuation_of_prose_makes_no_name() {
    assert_eq!(
        tokens("l'été--enfin. Wait... page#top -5"),
        "l été enfin Wait ... page top 5"
    );
}

#[test]
fn unspaced_scripts_give_pairs() {
    assert_eq!(tokens("リポジトリ。apt源"), "リポ ポジ ジト トリ リ apt 源");
    assert_eq!(tokens("ที่นี่"), "ที่นี่ นี่");
}

#[test]
fn any_text_gives_tokens_in_order_and_within_it() {
    let alphabet: Vec<char> = "aZ9_-.:+#$,v1 é\u{301}リﾟ字ที่😀\u{ad}'".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(0..12))
            .map(|_| *random.choice(&alphabet).unwrap())
            .collect();
        let mut last = 0;
        let mut letters = 0;
        tokenize(&text, &mut |token| {
            assert!(!token.text.is_empty() && token.start >= last, "{text:?}");
            assert_eq!(&text[token.start..token.end()], token.text);
            last = token.start;
            if token.kind == Kind::Word {
                letters += token.text.chars().count();
            }
        });
        assert_eq!(
            letters,
            text.chars().filter(|&c| class(c) == Class::Letter).count(),
            "{text:?}"
        );
    }
}

#[test]
fn a_huge_word_is_one_short_token() {
    assert_eq!(tokens(&"aB".repeat(1_000_000)).len(), MAX_BYTES);
}
