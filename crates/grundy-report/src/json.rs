//! Reads JSON back, keeping every digit and the order of the fields.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::from_str;
use serde_json::value::RawValue;

use super::value::Value;

const DEEPEST: usize = 32;

impl Value {
    /// `None` unless `text` is one whole JSON value. Fractions come back as text.
    pub fn from_json(text: &str) -> Option<Self> {
        read(text.trim(), DEEPEST)
    }
}

fn read(text: &str, depth: usize) -> Option<Value> {
    let inner = |raw: &RawValue| read(raw.get(), depth.checked_sub(1)?);
    let digits = text.strip_prefix('-').unwrap_or(text);
    Some(match text.bytes().next()? {
        b'{' => {
            let fields = from_str::<Fields>(text).ok()?.0.into_iter();
            Value::Object(
                fields.map(|(name, raw)| Some((name, inner(raw)?))).collect::<Option<_>>()?,
            )
        }
        b'[' => {
            let items = from_str::<Vec<&RawValue>>(text).ok()?.into_iter();
            Value::List(items.map(inner).collect::<Option<_>>()?)
        }
        b'"' => Value::Text(from_str(text).ok()?),
        b't' | b'f' | b'n' => from_str::<Option<bool>>(text).ok()?.map_or(Value::Null, Value::Bool),
        _ if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Value::Integer(text.into())
        }
        _ => Value::Float(text.parse().ok()?),
    })
}

struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_json_is_read_and_it_prints_as_it_was() {
        let text = r#"{"z":[-340282366920938463463374607431768211457,0.1,null],"a":{"b\n":true}}"#;
        assert_eq!(Value::from_json(text).unwrap().to_string(), text);
        assert!((0..text.len()).all(|end| Value::from_json(&text[..end]).is_none()));
        assert_eq!(Value::from_json(&("[".repeat(9999) + &"]".repeat(9999))), None);
    }
}
