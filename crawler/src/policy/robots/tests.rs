use super::*;

fn allows(file: &str, path: &str) -> bool {
    Robots::parse(file.as_bytes(), "sitedig")
        .unwrap()
        .refusal(path)
        .is_none()
}

#[test]
fn escapes_match_in_either_spelling() {
    for (rule, path) in [
        ("/%7Ejo", "/~jo"),
        ("/~jo", "/%7ejo"),
        ("/caf%c3%a9", "/caf%C3%A9"),
        ("/café", "/caf%C3%A9"),
        ("/a b", "/a%20b"),
        ("/100%/%c3%a9", "/100%/%C3%A9"),
        ("/star-%2A", "/star-*"),
        ("/price-%24", "/price-$"),
        ("/a$b", "/a$b"),
    ] {
        assert!(
            !allows(&format!("User-agent: *\nDisallow: {rule}"), path),
            "{rule}"
        );
    }
    assert!(allows("User-agent: *\nDisallow: /a%2Fb", "/a/b"));
    assert!(allows("User-agent: *\nDisallow: /Private", "/private"));
}

#[test]
fn a_delay_belongs_to_the_agents_named_before_it() {
    let file = b"User-agent: slow\nCrawl-delay: 9\nUser-agent: *\nCrawl-delay: 0.5\nDisallow: /x";
    assert_eq!(
        Robots::parse(file, "sitedig").unwrap().delay,
        Duration::from_millis(500)
    );
    assert_eq!(
        Robots::parse(file, "slow").unwrap().delay,
        Duration::from_secs(9)
    );
    assert!(Robots::parse(file, "slow").unwrap().refusal("/x").is_some());
}

fn naive_match(pattern: &[u8], path: &[u8]) -> bool {
    match pattern {
        [] => true,
        [b'$'] => path.is_empty(),
        [b'*', rest @ ..] => (0..=path.len()).any(|skip| naive_match(rest, &path[skip..])),
        [first, rest @ ..] => path.first() == Some(first) && naive_match(rest, &path[1..]),
    }
}

#[test]
fn agrees_with_a_naive_reading_of_the_rfc() {
    let mut rng = fastrand::Rng::with_seed(9309);
    let path_of = |rng: &mut fastrand::Rng, alphabet: &str| {
        let letters = (0..rng.usize(..6)).filter_map(|_| rng.choice(alphabet.as_bytes()));
        format!(
            "/{}",
            letters.map(|byte| char::from(*byte)).collect::<String>()
        )
    };
    for _ in 0..3000 {
        let mut lines = Vec::new();
        let (mut named, mut others) = (None::<Vec<(String, bool)>>, Vec::new());
        for _ in 0..rng.usize(..4) {
            let choices = ["*", "sitedig", "SiteDig/2.0", "other", "sitedig-news"];
            let agents: Vec<_> = (0..rng.usize(1..3))
                .filter_map(|_| rng.choice(choices))
                .collect();
            for agent in &agents {
                lines.push(format!("user-AGENT: {agent}"));
                let noise = ["", "# note", "Sitemap: /s.xml", "Crawl-delay: 1"];
                lines.extend(rng.choice(noise).map(str::to_owned));
            }
            let rules: Vec<_> = (0..rng.usize(1..4))
                .map(|_| {
                    (
                        path_of(&mut rng, "ab/*") + ["", "$"][rng.usize(..2)],
                        rng.bool(),
                    )
                })
                .collect();
            for (pattern, allow) in &rules {
                lines.push(format!(
                    "{} : {pattern} # why",
                    if *allow { "Allow" } else { "Disallow" }
                ));
            }
            if agents.contains(&"sitedig") || agents.contains(&"SiteDig/2.0") {
                named.get_or_insert_default().extend(rules.clone());
            }
            if agents.contains(&"*") {
                others.extend(rules);
            }
        }
        let file = ["", "\u{feff}"][rng.usize(..2)].to_owned()
            + &lines.join(["\n", "\r\n", "\r"][rng.usize(..3)]);
        let rules = named.unwrap_or(others);
        let robots = Robots::parse(file.as_bytes(), "sitedig").unwrap();
        for _ in 0..10 {
            let path = path_of(&mut rng, "ab/");
            let fitting = rules
                .iter()
                .filter(|rule| naive_match(rule.0.as_bytes(), path.as_bytes()));
            let winner = fitting
                .map(|(pattern, allow)| (pattern.len(), *allow))
                .max();
            let expected = winner.is_none_or(|(_, allow)| allow);
            assert_eq!(
                robots.refusal(&path).is_none(),
                expected,
                "{path} in {file:?}"
            );
        }
    }
}

#[test]
fn junk_never_hides_a_later_rule() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces: [&[u8]; 12] = [
        b"User-agent:",
        b"Disallow:",
        b"Crawl-delay:",
        b"1e400",
        b"\n",
        b"%",
        b"%c",
        b"*",
        b"$",
        b"\xff",
        "é".as_bytes(),
        b"#",
    ];
    for _ in 0..3000 {
        let mut file: Vec<u8> = (0..40)
            .flat_map(|_| pieces[rng.usize(..12)])
            .copied()
            .collect();
        file.extend(b"\nUser-agent: sitedig\nDisallow: /x");
        assert!(
            Robots::parse(&file, "sitedig")
                .unwrap()
                .refusal("/x%")
                .is_some()
        );
    }
}

#[test]
fn another_robots_delay_is_not_ours() {
    let file = b"User-agent: *\nCrawl-delay: 1\n\nUser-agent: slow\nCrawl-delay: 600";
    assert_eq!(
        Robots::parse(file, "sitedig").unwrap().delay,
        Duration::from_secs(1)
    );
}

#[test]
fn a_querys_punctuation_matches_escaped_or_not() {
    let spellings = [
        "u=https://x.test",
        "u=https%3A%2F%2Fx.test",
        "u=https%3a//x.test",
    ];
    for rule in &spellings[..2] {
        for query in spellings {
            for start in ["/a?", "/*"] {
                let file = format!("User-agent: *\nDisallow: {start}{rule}");
                assert!(
                    !allows(&file, &format!("/a?{query}")),
                    "{start}{rule} {query}"
                );
            }
        }
    }
}
