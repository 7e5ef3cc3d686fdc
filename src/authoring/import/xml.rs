//! Walking through the XML of a Word document.

use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::ImportError;

/// A step through an XML part. Names come without their namespace.
pub enum Node<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Result<(), ImportError> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event().map_err(|_| ImportError::DamagedWord)? {
            Event::Start(tag) => visit(Node::Open(tag.local_name().into_inner(), &tag)),
            Event::End(tag) => visit(Node::Close(tag.local_name().into_inner())),
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(character)) => visit(Node::Text(character.encode_utf8(&mut [0; 4]))),
                _ => visit(Node::Text(resolve_xml_entity(&entity).ok_or(ImportError::DamagedWord)?)),
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found =
        attributes.with_checks(false).map_while(Result::ok).find(|a| a.key.local_name().into_inner() == name);
    found.map(|attribute| attribute.value.into_owned())
}
