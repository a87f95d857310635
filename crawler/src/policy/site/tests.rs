use super::*;

fn root_after(start: &str, redirect: &str) -> String {
    let options = ScopeOptions {
        source: Some(start.into()),
        ..ScopeOptions::default()
    };
    let mut site = Site::new(&options).unwrap();
    site.follow_start(&site.start.clone(), &Url::parse(redirect).unwrap());
    site.root.into()
}

#[test]
fn the_site_moves_to_https_and_to_or_from_www() {
    for (start, to) in [
        ("http://soup.test/docs/", "https://soup.test/docs/"),
        ("http://soup.test:8080/", "https://www.soup.test:8443/"),
        ("https://www.soup.test/", "https://soup.test/"),
        ("https://soup.test/v1.x", "https://soup.test/v1.x/"),
    ] {
        assert_eq!(root_after(start, to), to);
    }
}

#[test]
fn no_other_redirect_moves_the_site() {
    let start = "https://soup.test/docs/";
    for to in [
        "http://soup.test/docs/",
        "https://soup.test:8443/docs/",
        "https://login.soup.test/docs/",
        "https://soup.test/docs/en/",
        "https://soup.test/",
    ] {
        assert_eq!(root_after(start, to), start);
    }
}
