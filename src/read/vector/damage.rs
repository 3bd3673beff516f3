//! Detects damaged PDF streams. hayro decodes what it can of such a stream and reports no error.

use std::cell::RefCell;
use std::collections::HashMap;

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::dict::keys::{CONTENTS, RESOURCES, XOBJECT};
use hayro::hayro_syntax::object::{Array, Dict, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::Page;

use crate::read::raster::jpeg;

/// Caches whether each stream is damaged, since pages share their form and image XObjects.
#[derive(Default)]
pub struct Damage(RefCell<HashMap<ObjectIdentifier, bool>>);

impl Damage {
    fn in_stream(&self, stream: &Stream) -> bool {
        // A form XObject may refer to itself, so it counts as undamaged while it is being checked.
        if let Some(known) = self.0.borrow().get(&stream.obj_id()) {
            return *known;
        }
        self.0.borrow_mut().insert(stream.obj_id(), false);
        let data = stream.raw_data();
        let is_damaged = match stream.filters()[..] {
            _ if data.is_empty() => false,
            [Filter::FlateDecode] => std::io::copy(&mut ZlibDecoder::new(&*data), &mut std::io::sink()).is_err(),
            [Filter::DctDecode] => jpeg::is_cut_short(&data),
            _ => false,
        };
        let inner = stream.dict().get::<Dict>(RESOURCES).and_then(|it| it.get::<Dict>(XOBJECT));
        let is_damaged = is_damaged || inner.is_some_and(|it| self.in_objects(&it));
        self.0.borrow_mut().insert(stream.obj_id(), is_damaged);
        is_damaged
    }

    fn in_objects(&self, objects: &Dict) -> bool {
        objects.keys().filter_map(|name| objects.get::<Stream>(name)).any(|stream| self.in_stream(&stream))
    }

    /// Whether a page's content stream is damaged, or any XObject in its resources.
    pub fn on(&self, page: &Page) -> bool {
        let list = page.raw().get::<Array>(CONTENTS);
        let mut parts = list.iter().flat_map(Array::filter_iter::<Stream>).chain(page.raw().get::<Stream>(CONTENTS));
        parts.any(|part| self.in_stream(&part)) || self.in_objects(&page.resources().x_objects)
    }
}
