//! The ways in which an expression is changed.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::{BinOp, Expr, Lit, UnOp};

/// A mutant: `text` in the place of some bytes of the source.
#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

pub fn edit(node: &impl Spanned, text: impl ToString) -> Edit {
    Edit { range: range(node), text: text.to_string() }
}

/// Functions that only change a value's type, or hide it from the optimiser.
const CONVERSIONS: &[&str] = &[
    "as_mut",
    "as_ref",
    "collect",
    "constant",
    "copied",
    "declassify",
    "from",
    "from_fn",
    "into",
    "into_iter",
    "new",
    "opaque",
    "opaque_word",
    "splat",
    "sum",
    "try_into",
    "window",
];

const OPPOSITES: &[[&str; 2]] = &[
    ["wrapping_add", "wrapping_sub"],
    ["saturating_add", "saturating_sub"],
    ["checked_add", "checked_sub"],
    ["min", "max"],
    ["any", "all"],
    ["is_some", "is_none"],
];

/// What an operator is replaced with, and whether each of its operands is dropped in turn.
fn replacements(operator: &BinOp) -> (&'static [&'static str], bool) {
    match operator {
        BinOp::Add(_) => (&["-"], true),
        BinOp::Sub(_) | BinOp::Mul(_) => (&["+"], true),
        BinOp::Div(_) => (&["%"], false),
        BinOp::Rem(_) => (&["/"], false),
        BinOp::Shl(_) => (&[">>"], false),
        BinOp::Shr(_) => (&["<<"], false),
        BinOp::BitAnd(_) | BinOp::BitXor(_) => (&["|"], true),
        BinOp::BitOr(_) => (&["&"], true),
        BinOp::And(_) => (&["||"], true),
        BinOp::Or(_) => (&["&&"], true),
        BinOp::Eq(_) => (&["!="], false),
        BinOp::Ne(_) => (&["=="], false),
        BinOp::Lt(_) => (&["<=", ">="], false),
        BinOp::Le(_) => (&["<", ">"], false),
        BinOp::Gt(_) => (&[">=", "<="], false),
        BinOp::Ge(_) => (&[">", "<"], false),
        BinOp::AddAssign(_) => (&["-="], false),
        BinOp::SubAssign(_) | BinOp::MulAssign(_) => (&["+="], false),
        BinOp::BitAndAssign(_) | BinOp::BitXorAssign(_) => (&["|="], false),
        BinOp::BitOrAssign(_) => (&["&="], false),
        BinOp::ShlAssign(_) => (&[">>="], false),
        BinOp::ShrAssign(_) => (&["<<="], false),
        _ => (&[], false),
    }
}

/// The mutants of `expr` itself, and not of its parts. Many will not have the right type.
pub fn mutants(expr: &Expr, source: &str) -> Vec<Edit> {
    let only = |part: &Expr| edit(expr, &source[range(part)]);
    let is_data = |part: &&Expr| !matches!(part, Expr::Lit(_) | Expr::Closure(_));
    match expr {
        // `let` may not be in parentheses.
        Expr::Binary(binary) if matches!(*binary.right, Expr::Let(_)) => Vec::new(),
        Expr::Binary(binary) => {
            let (operators, drops) = replacements(&binary.op);
            let kept = [&*binary.left, &*binary.right].into_iter().filter(is_data);
            let swaps = operators.iter().map(|operator| edit(&binary.op, operator));
            swaps.chain(kept.filter(|_| drops).map(only)).collect()
        }
        Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => vec![edit(&unary.op, "")],
        Expr::Lit(literal) => match &literal.lit {
            Lit::Bool(truth) => vec![edit(expr, !truth.value)],
            Lit::Int(int) => {
                let value: u128 = int.base10_parse().expect("the library compiles");
                let neighbours = [value.checked_add(1), value.checked_sub(1)].into_iter().flatten();
                neighbours.map(|value| edit(expr, format!("{value}{}", int.suffix()))).collect()
            }
            _ => Vec::new(),
        },
        Expr::Call(call) => {
            let Expr::Path(function) = &*call.func else { return Vec::new() };
            let name = function.path.segments.last().expect("a path ends").ident.to_string();
            if name.starts_with(char::is_uppercase) || CONVERSIONS.contains(&&*name) {
                return Vec::new();
            }
            call.args.iter().filter(is_data).map(only).collect()
        }
        Expr::MethodCall(call) => {
            let (name, mut edits) = (call.method.to_string(), Vec::new());
            if !CONVERSIONS.contains(&&*name) {
                let after_receiver = range(&call.receiver).end..range(expr).end;
                edits.push(Edit { range: after_receiver, text: String::new() });
            }
            for pair in OPPOSITES.iter().filter(|pair| pair.contains(&&*name)) {
                edits.push(edit(&call.method, pair[usize::from(pair[0] == name)]));
            }
            if name.starts_with("carrying_") || name.starts_with("borrowing_") {
                let carry = call.args.last().filter(is_data);
                edits.extend(carry.map(|carry| edit(carry, "Default::default()")));
            }
            edits
        }
        _ => Vec::new(),
    }
}

/// The whole of `expr`, with one of its edits.
pub fn apply(expr: &Expr, edit: &Edit, source: &str) -> String {
    match expr {
        // The new operator may bind more tightly than those in its operands.
        Expr::Binary(binary) if edit.range == range(&binary.op) => {
            let [left, right] = [&binary.left, &binary.right].map(|side| &source[range(side)]);
            format!("({left}) {} ({right})", edit.text)
        }
        _ => {
            let Range { start, end } = range(expr);
            [&source[start..edit.range.start], &edit.text, &source[edit.range.end..end]].concat()
        }
    }
}
