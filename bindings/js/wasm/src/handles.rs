//! The objects that JavaScript holds by number.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use crate::host::export;

struct Table {
    objects: Vec<Option<Rc<dyn Any>>>,
    vacant: Vec<usize>,
}

thread_local! {
    static TABLE: RefCell<Table> =
        const { RefCell::new(Table { objects: Vec::new(), vacant: Vec::new() }) };
}

pub fn insert(object: Rc<dyn Any>) -> usize {
    TABLE.with_borrow_mut(|table| {
        let handle = table.vacant.pop().unwrap_or_else(|| {
            table.objects.push(None);
            table.objects.len() - 1
        });
        table.objects[handle] = Some(object);
        handle
    })
}

pub fn get<T: Any>(handle: usize) -> Option<Rc<T>> {
    TABLE.with_borrow(|table| table.objects.get(handle)?.clone())?.downcast().ok()
}

export! { "object";
    fn free(handle: usize) {
        TABLE.with_borrow_mut(|table| {
            if table.objects.get_mut(handle).and_then(Option::take).is_some() {
                table.vacant.push(handle);
            }
        })
    }
}
