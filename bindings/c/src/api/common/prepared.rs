//! Prepared keys, which a build for firmware lacks.

use core::ptr;

use super::prelude::*;

/// Builds a table for a key that has many signatures to check. It takes up to 400 KiB of heap, and
/// the process aborts if that cannot be had. On failure `*prepared` is null.
#[unsafe(export_name = symbol!(prepared_key_new))]
unsafe extern "C" fn prepared_key_new(
    prepared: *mut *mut PreparedKey,
    key: *const VerifyingKey,
) -> Status {
    guard(|| {
        slot::check(prepared)?;
        prepared.write(ptr::null_mut());
        prepared.write(Box::into_raw(Box::new(slot::get(key)?.prepare())));
        Ok(())
    })
}

/// Frees a prepared key. Null is ignored.
#[unsafe(export_name = symbol!(prepared_key_free))]
unsafe extern "C" fn prepared_key_free(prepared: *mut PreparedKey) {
    if !prepared.is_null() {
        drop(Box::from_raw(prepared));
    }
}

/// As `verify`, with the table.
#[unsafe(export_name = symbol!(prepared_verify))]
unsafe extern "C" fn prepared_verify(
    key: *const PreparedKey,
    message: *const u8,
    message_len: usize,
    signature: *const u8,
    signature_len: usize,
) -> Status {
    guard(|| {
        let (key, message) = (slot::boxed(key)?, bytes(message, message_len)?);
        Ok(key.verify(message, edge::signature(signature, signature_len)?)?)
    })
}

/// As `verify_batch`, with one key and its table.
#[unsafe(export_name = symbol!(prepared_verify_batch))]
unsafe extern "C" fn prepared_verify_batch(
    valid: *mut bool,
    key: *const PreparedKey,
    messages: *const Slice,
    signatures: *const Slice,
    count: usize,
) -> Status {
    guard(|| {
        let key = slot::boxed(key);
        batch::verify(
            valid,
            |_| key,
            messages,
            signatures,
            count,
            |items, results| {
                if let Ok(key) = key {
                    key.verify_batch(items.map(|item| (item.1, &item.2))).for_each(results);
                }
            },
        )
    })
}
