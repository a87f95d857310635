//! Fills in a sign-in form, as a browser would submit it.

use scraper::{ElementRef, Html, Selector};
use url::Url;

use super::credentials::Account;

pub struct Submission {
    pub action: Url,
    /// URL-encoded.
    pub body: String,
}

/// `None` where the page has no form with one password field. One with two registers a new member.
pub fn fill(markup: &str, url: &Url, (user, password): &Account) -> Option<Submission> {
    let page = Html::parse_document(markup);
    let controls = selector("input, button, select, textarea");
    let (form, controls) = page.select(&selector("form")).find_map(|form| {
        let own = form
            .select(&controls)
            .filter(|control| control.attr("disabled").is_none());
        let own: Vec<_> = own.collect();
        let passwords = own.iter().filter(|control| kind(control) == "password");
        (passwords.count() == 1).then_some((form, own))
    })?;
    // The user's field is the last before the password's. An earlier one may be a trap for robots.
    let before = controls
        .iter()
        .take_while(|control| kind(control) != "password");
    let user_field = before
        .filter(|control| matches!(&*kind(control), "text" | "email" | "tel"))
        .last();
    let pressed = controls.iter().find(|control| kind(control) == "submit");

    let mut body = url::form_urlencoded::Serializer::new(String::new());
    for control in &controls {
        let own = control.attr("value");
        let value = match &*kind(control) {
            _ if Some(control) == user_field => Some(user.clone()),
            "password" => Some(password.clone()),
            "checkbox" | "radio" => control
                .attr("checked")
                .map(|_| own.unwrap_or("on").to_owned()),
            "submit" if Some(control) == pressed => Some(own.unwrap_or("").to_owned()),
            "submit" | "button" | "reset" | "image" | "file" => None,
            "select" => chosen(control),
            "textarea" => Some(control.text().collect()),
            _ => Some(own.unwrap_or("").to_owned()),
        };
        if let Some((name, value)) = control.attr("name").zip(value) {
            body.append_pair(name, &value);
        }
    }
    let base = page.select(&selector("base[href]")).next();
    let base = base.and_then(|base| url.join(base.attr("href")?).ok());
    let action = match form.attr("action").filter(|action| !action.is_empty()) {
        Some(action) => base.as_ref().unwrap_or(url).join(action).ok()?,
        None => url.clone(),
    };
    Some(Submission {
        action,
        body: body.finish(),
    })
}

/// A control's `type`, or else what its tag implies.
fn kind(control: &ElementRef) -> String {
    let implied = match control.value().name() {
        "input" => "text",
        "button" => "submit",
        tag => tag,
    };
    control.attr("type").unwrap_or(implied).to_ascii_lowercase()
}

fn chosen(select: &ElementRef) -> Option<String> {
    let first = |css| select.select(&selector(css)).next();
    let option = first("option[selected]").or_else(|| first("option"))?;
    Some(
        option
            .attr("value")
            .map_or_else(|| option.text().collect(), str::to_owned),
    )
}

fn selector(css: &str) -> Selector {
    Selector::parse(css).expect("it is a selector")
}
