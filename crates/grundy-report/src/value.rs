//! The typed fields of an answer, and their JSON.

use std::fmt::{self, Write};

use dashu_int::{IBig, UBig};
use grundy_exact::rational::{Rational, ratio, to_float};

/// One field of an answer. Its `Display` is JSON.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Known not to exist, or to be infinite.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number of any size, in decimal digits.
    Integer(String),
    /// An exact fraction in lowest terms, such as `3/4` or `-2`. JSON has it as a string.
    Rational(String),
    /// An approximation.
    Float(f64),
    /// Words, or a position as it is typed.
    Text(String),
    /// Several values.
    List(Vec<Value>),
    /// Named values, in a fixed order.
    Object(Vec<(String, Value)>),
}

impl Value {
    /// The field called `name`, if this is an object that has one.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.entries().iter().find(|(own, _)| own == name).map(|(_, value)| value)
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    /// The words of a text, or the digits of a whole number or a fraction, ready for `parse`.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Integer(text) | Self::Rational(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The nearest float, if this is a number of any kind.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Float(number) => Some(*number),
            Self::Integer(text) | Self::Rational(text) => {
                let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
                let bottom = bottom.parse::<UBig>().ok().filter(|bottom| !bottom.is_zero())?;
                Some(to_float(&ratio(top.parse::<IBig>().ok()?, bottom)))
            }
            _ => None,
        }
    }

    /// The fields, if this is an object.
    pub fn entries(&self) -> &[(String, Value)] {
        if let Self::Object(fields) = self { fields } else { &[] }
    }

    /// The number, if this is a whole number that fits.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Integer(digits) = self { digits.parse().ok() } else { None }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        size_of::<(String, Self)>()
            + match self {
                Self::Integer(text) | Self::Rational(text) | Self::Text(text) => text.capacity(),
                Self::List(items) => items.iter().map(Self::bytes).sum(),
                _ => self.entries().iter().map(|(name, value)| name.len() + value.bytes()).sum(),
            }
    }

    /// An object with these fields, in this order.
    pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Object(fields.into_iter().map(|(name, value)| (name.to_string(), value)).collect())
    }

    /// A list of these items.
    pub fn list<T: ToValue>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(|item| item.to_value()).collect())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Integer(digits) => f.write_str(digits),
            Self::Rational(text) | Self::Text(text) => write_string(text, f),
            Self::Float(number) => write!(f, "{}", serde_json::Value::from(*number)),
            Self::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index > 0 { "," } else { "" })?;
                }
                f.write_char(']')
            }
            Self::Object(fields) => {
                f.write_char('{')?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    f.write_str(if index > 0 { "," } else { "" })?;
                    write_string(name, f)?;
                    f.write_char(':')?;
                    value.fmt(f)?;
                }
                f.write_char('}')
            }
        }
    }
}

/// Most strings need no escapes, and so no copy.
fn write_string(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        return write!(f, "{}", serde_json::Value::from(text));
    }
    ["\"", text, "\""].into_iter().try_for_each(|piece| f.write_str(piece))
}

/// What can be a field of a report.
pub trait ToValue {
    /// The field that stands for it. `None` is null, and a vector is a list.
    fn to_value(&self) -> Value;
}

macro_rules! written_as {
    ($variant:ident: $($kind:ty),*) => {$(
        impl ToValue for $kind {
            fn to_value(&self) -> Value {
                Value::$variant(self.to_string())
            }
        }
    )*};
}
written_as!(Integer: u8, u32, u64, u128, usize, i32, i64, i128, UBig, IBig);
written_as!(Rational: Rational);
written_as!(Text: str, String);

impl ToValue for bool {
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}

impl ToValue for f64 {
    fn to_value(&self) -> Value {
        Value::Float(*self)
    }
}

impl ToValue for Value {
    fn to_value(&self) -> Value {
        self.clone()
    }
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value {
        T::to_value(self)
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

impl<T: ToValue> ToValue for Vec<T> {
    fn to_value(&self) -> Value {
        Value::list(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_have_a_float() {
        let float = |text: &str| Value::Rational(text.into()).as_f64();
        let long = format!("1{0}/4{0}", "0".repeat(400));
        assert_eq!(["-3/4", "2", &long].map(float), [-0.75, 2.0, 0.25].map(Some));
        assert_eq!([float("1/0"), float("x"), Value::Text("2".into()).as_f64()], [None; 3]);
    }

    #[test]
    fn json_keeps_digits_and_escapes_text() {
        let items = vec![u128::MAX.to_value(), "a\"\n".to_value(), Value::Null];
        assert_eq!(
            Value::object([("x", items.to_value())]).to_string(),
            r#"{"x":[340282366920938463463374607431768211455,"a\"\n",null]}"#
        );
    }
}
