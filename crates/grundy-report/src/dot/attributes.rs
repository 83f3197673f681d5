//! The `name=value` pairs of a vertex or an edge.

use std::sync::Arc;

use super::Location;

/// One `name=value` pair.
#[derive(Debug)]
pub struct Attribute {
    /// In lower case.
    pub name: String,
    /// Without its quotes or outer angle brackets.
    pub value: String,
    /// Where the value stands, which may be in a `node` or `edge` default.
    pub place: Location,
}

/// Attributes in order of name. One that many edges have is stored once.
#[derive(Clone, Debug, Default)]
pub struct Attributes(Vec<Arc<Attribute>>);

impl Attributes {
    /// An empty value counts as none: that is how Graphviz writes an exception to a default.
    pub fn get(&self, name: &str) -> Option<&Attribute> {
        let attribute = &*self.0[self.find(name).ok()?];
        (!attribute.value.is_empty()).then_some(attribute)
    }

    /// Those that have a value.
    pub fn iter(&self) -> impl Iterator<Item = &Attribute> {
        self.0.iter().map(Arc::as_ref).filter(|attribute| !attribute.value.is_empty())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes over all of `newer`, in place of any with the same names.
    pub(super) fn update(&mut self, newer: &Self) {
        if self.0.is_empty() {
            self.0.clone_from(&newer.0);
        } else if !newer.0.is_empty() {
            *self = Self::last_of_each(self.0.iter().chain(&newer.0).cloned().collect());
        }
    }

    /// Of attributes with one name, the last holds.
    pub(super) fn last_of_each(mut list: Vec<Arc<Attribute>>) -> Self {
        list.reverse();
        list.sort_by(|a, b| a.name.cmp(&b.name));
        list.dedup_by(|a, b| a.name == b.name);
        Self(list)
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|attribute| attribute.name.as_str().cmp(name))
    }
}
