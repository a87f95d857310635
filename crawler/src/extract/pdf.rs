//! Reads a PDF, in the [`sandbox`].

use std::panic;

use bincode::{Decode, Encode};
use pdf_extract::{Dictionary, ObjectId, PlainTextOutput, decode_text_string, output_doc};

use super::sandbox::{self, Limits, MAX_TEXT_BYTES};
use super::{Format, Notice, Page, Refusal, language, plain, text};

#[derive(Encode, Decode)]
pub(super) struct Contents {
    title: Option<String>,
    lang: Option<String>,
    /// `None` for a page that could not be read.
    pages: Vec<Option<String>>,
}

pub(super) fn read(body: &[u8], limits: Limits) -> Result<Page, Refusal> {
    let contents: Contents = sandbox::run(Format::Pdf, body, limits)?;
    let mut page = Page::default();
    let document = &mut page.document;
    document.title = text::shortened(
        text::tidy(&contents.title.unwrap_or_default()),
        text::MAX_TITLE,
    );
    document.lang = contents.lang.as_deref().and_then(language::tag);
    for (number, text) in (1..).zip(&contents.pages) {
        if let Some(mut section) = text.as_deref().and_then(plain::section) {
            section.anchor = Some(format!("page={number}"));
            document.sections.push(section);
        }
    }
    if contents.pages.contains(&None) {
        page.notices.push(Notice::PdfPartlyRead);
    } else if document.sections.is_empty() {
        page.notices.push(Notice::PdfWithoutText);
    }
    Ok(page)
}

const DAMAGED: &str = "the PDF is damaged";

/// The error is the reason for a refusal.
pub(super) fn contents(body: &[u8]) -> Result<Contents, String> {
    let mut pdf =
        pdf_extract::Document::load_mem(body).map_err(|error| format!("{DAMAGED}: {error}"))?;
    // Loading takes this entry away where the empty password opens the file.
    if pdf.trailer.has(b"Encrypt") {
        return Err("the PDF is encrypted, and needs a password".into());
    }
    let mut size = 0;
    let mut pages = Vec::new();
    for page in pdf.get_pages().into_values() {
        let text = page_text(&mut pdf, page);
        size += text.as_ref().map_or(0, String::len);
        if size > MAX_TEXT_BYTES {
            return Err(format!(
                "the PDF holds more than {} MiB of text",
                MAX_TEXT_BYTES >> 20
            ));
        }
        pages.push(text);
    }
    if pages.iter().all(Option::is_none) {
        return Err(format!("{DAMAGED}: none of its pages can be read"));
    }
    let field = |dictionary: &[u8], key: &[u8]| {
        let dictionary = pdf
            .trailer
            .get_deref(dictionary, &pdf)
            .ok()?
            .as_dict()
            .ok()?;
        decode_text_string(dictionary.get_deref(key, &pdf).ok()?).ok()
    };
    Ok(Contents {
        title: field(b"Info", b"Title"),
        lang: field(b"Root", b"Lang"),
        pages,
    })
}

/// Makes `page` the only one, since `output_doc_page` would list them all for each.
fn page_text(pdf: &mut pdf_extract::Document, page: ObjectId) -> Option<String> {
    let tree = pdf.add_object(Dictionary::from_iter([("Kids", vec![page.into()].into())]));
    pdf.catalog_mut().ok()?.set("Pages", tree);
    let read = panic::AssertUnwindSafe(|| {
        let mut text = String::new();
        output_doc(pdf, &mut PlainTextOutput::new(&mut text)).ok()?;
        Some(text)
    });
    panic::catch_unwind(read).ok()?
}
