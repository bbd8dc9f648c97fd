//! Finds the places in a module where mutants can be switched on at run time.

use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use proc_macro2::TokenTree;
use syn::parse::ParseStream;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Stmt, Token};

use crate::operators::{self, Edit, edit, range};

const ONLY_FOR_ASSERTIONS: [&str; 2] = ["all_below", "is_carried"];
const ONLY_ON_MICROCONTROLLERS: [&str; 3] = ["SCARCE_FLASH", "SCARCE_STACK", "SLOW_WORDS"];

pub struct Mutant {
    /// File, function, and the line with the change marked. No edit of another line alters it.
    pub name: String,
    /// What runs instead of the site's expression.
    pub code: String,
    pub compiles: bool,
}

/// An expression that has mutants.
pub struct Site {
    pub range: Range<usize>,
    /// A loop needs no semicolon, but the switch in its place does.
    pub is_loop: bool,
    /// It is in a `const fn`, which may be one that only the compiler runs.
    pub may_be_constant: bool,
    pub mutants: Vec<Mutant>,
}

pub struct SourceFile {
    /// From the library's `src`.
    pub path: String,
    pub text: String,
    /// A site comes before those inside it.
    pub sites: Vec<Site>,
}

/// The files of a module and of its descendants, without those that only tests have.
pub fn read_module(src: &Path, module: &str) -> Result<Vec<SourceFile>> {
    let candidates = [format!("{module}.rs"), format!("{module}/mod.rs")];
    let path = candidates.into_iter().find(|path| src.join(path).exists());
    read_file(src, path.with_context(|| format!("no file for the module {module}"))?)
}

fn read_file(src: &Path, path: String) -> Result<Vec<SourceFile>> {
    let module = path.trim_end_matches(".rs").trim_end_matches("/mod");
    let text = fs::read_to_string(src.join(&path))?;
    let syntax = syn::parse_file(&text).with_context(|| format!("cannot parse {path}"))?;

    let mut files = Vec::new();
    for item in &syntax.items {
        if let Item::Mod(child) = item
            && child.content.is_none()
            && !is_for_tests(&child.attrs)
        {
            files.extend(
                match child.attrs.iter().find(|attribute| attribute.path().is_ident("path")) {
                    Some(attribute) => {
                        let name = text[range(&attribute.meta.require_name_value()?.value)]
                            .trim_matches('"');
                        read_file(src, Path::new(&path).with_file_name(name).display().to_string())?
                    }
                    None => read_module(src, &format!("{module}/{}", child.ident))?,
                },
            );
        }
    }
    let sites = find(&path, &text, &syntax);
    files.push(SourceFile { path, text, sites });
    Ok(files)
}

fn find(path: &str, source: &str, syntax: &syn::File) -> Vec<Site> {
    let mut finder = Finder { path, source, ..Finder::default() };
    finder.visit_file(syntax);
    finder.sites
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    if attributes.iter().any(|attribute| attribute.path().is_ident("test")) {
        return true;
    }
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    let mut conditions = lists.filter(|cfg| cfg.path.is_ident("cfg")).map(|cfg| &cfg.tokens);
    conditions.any(|condition| {
        let condition = condition.to_string().replace(' ', "");
        condition == "test" || condition.starts_with("all(test,")
    })
}

#[derive(Default)]
struct Finder<'a> {
    path: &'a str,
    source: &'a str,
    /// There is none around a constant.
    function: Option<String>,
    is_const_fn: bool,
    /// The last statement was a `let` with no value, so the next cannot be left out.
    awaits_value: bool,
    uses_of_name: HashMap<String, usize>,
    sites: Vec<Site>,
}

impl Finder<'_> {
    fn within(&mut self, function: Option<&syn::Signature>, visit: impl FnOnce(&mut Self)) {
        let name = function.map(|signature| signature.ident.to_string());
        let name = name.filter(|name| !ONLY_FOR_ASSERTIONS.contains(&&**name));
        let outer = (std::mem::replace(&mut self.function, name), self.is_const_fn);
        self.is_const_fn = function.is_some_and(|signature| signature.constness.is_some());
        visit(self);
        (self.function, self.is_const_fn) = outer;
    }

    fn add(&mut self, expr: &Expr, mutants: impl IntoIterator<Item = (Edit, String)>) {
        // An attribute may remove its expression.
        if self.function.is_none() || self.source[range(expr)].starts_with('#') {
            return;
        }
        let named = |(edit, code)| Mutant { name: self.name(&edit), code, compiles: true };
        let mutants: Vec<_> = mutants.into_iter().map(named).collect();
        if !mutants.is_empty() {
            self.sites.push(Site {
                range: range(expr),
                may_be_constant: self.is_const_fn,
                is_loop: matches!(expr, Expr::ForLoop(_)),
                mutants,
            });
        }
    }

    fn name(&mut self, Edit { range, text }: &Edit) -> String {
        let before = self.source[..range.start].rsplit('\n').next().unwrap_or_default();
        let after = self.source[range.end..].split('\n').next().unwrap_or_default();
        let [old, new] = [&self.source[range.clone()], text].map(|code| {
            code.trim()
                .split_once('\n')
                .map_or(code.trim().to_owned(), |(first, _)| first.to_owned() + " …")
        });
        let line = format!("{before}«{old} → {new}»{after}");
        let function = self.function.as_deref().unwrap_or_default();
        let name = format!("{} {function}: {}", self.path, line.trim());
        let uses = self.uses_of_name.entry(name.clone()).or_default();
        *uses += 1;
        if *uses == 1 { name } else { format!("{name} #{uses}") }
    }

    fn negate(&mut self, condition: &Expr) {
        if !matches!(condition, Expr::Binary(_) | Expr::Unary(_) | Expr::Let(_)) {
            let code = format!("!{}", &self.source[range(condition)]);
            self.add(condition, [(edit(condition, &code), code)]);
        }
    }
}

/// The expressions that a macro's arguments start with.
fn leading_expressions(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut expressions = Vec::new();
    while input.fork().parse::<Expr>().is_ok() {
        expressions.push(input.parse()?);
        if input.parse::<Option<Token![,]>>()?.is_none() {
            // One of a list with spaces, which names indices to unroll.
            expressions.pop_if(|_| !input.is_empty());
            break;
        }
    }
    input.parse::<proc_macro2::TokenStream>()?;
    Ok(expressions)
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Mod(syn::ItemMod { attrs, .. })
            | Item::Impl(syn::ItemImpl { attrs, .. })
            | Item::Fn(syn::ItemFn { attrs, .. })
                if is_for_tests(attrs) => {}
            Item::Fn(item) => self.within(Some(&item.sig), |this| this.visit_block(&item.block)),
            Item::Macro(item) if item.mac.path.is_ident("outline") => self.visit_macro(&item.mac),
            // The body of a macro is mutated if it is plain code, with no parameters.
            Item::Macro(item) => {
                for token in item.mac.tokens.clone() {
                    if let TokenTree::Group(body) = token
                        && let Ok(items) = syn::parse2(body.stream())
                    {
                        self.visit_file(&items);
                    }
                }
            }
            _ => self.within(None, |this| visit::visit_item(this, item)),
        }
    }

    fn visit_impl_item_fn(&mut self, item: &'ast syn::ImplItemFn) {
        if !is_for_tests(&item.attrs) {
            self.within(Some(&item.sig), |this| this.visit_block(&item.block));
        }
    }

    fn visit_trait_item_fn(&mut self, item: &'ast syn::TraitItemFn) {
        if let Some(block) = &item.default {
            self.within(Some(&item.sig), |this| this.visit_block(block));
        }
    }

    fn visit_stmt(&mut self, statement: &'ast Stmt) {
        let declares = matches!(statement, Stmt::Local(local) if local.init.is_none());
        let initialises = std::mem::replace(&mut self.awaits_value, declares);
        if let Stmt::Expr(expr, Some(_)) | Stmt::Expr(expr @ Expr::ForLoop(_), _) = statement
            && !initialises
            && !matches!(expr, Expr::Const(_))
        {
            self.add(expr, [(edit(expr, ""), "()".to_owned())]);
            // For a call, that is all that dropping its name would do.
            match expr {
                Expr::Call(_) | Expr::MethodCall(_) => return visit::visit_expr(self, expr),
                _ => {}
            }
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        let with_code = |edit: Edit| {
            let code = operators::apply(expr, &edit, self.source);
            (edit, code)
        };
        let mutants: Vec<_> =
            operators::mutants(expr, self.source).into_iter().map(with_code).collect();
        self.add(expr, mutants);
        match expr {
            Expr::Const(_) => {}
            // Any value gives the same token.
            Expr::MethodCall(call) if call.method == "cpu" => {}
            Expr::If(branch)
                if ONLY_ON_MICROCONTROLLERS.contains(&&self.source[range(&branch.cond)]) =>
            {
                branch.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
            }
            // A length is a constant, and most fillings only make room.
            Expr::Repeat(repeat) if matches!(*repeat.expr, Expr::Lit(_)) => {}
            Expr::Repeat(repeat) => self.visit_expr(&repeat.expr),
            Expr::If(syn::ExprIf { cond, .. }) | Expr::While(syn::ExprWhile { cond, .. }) => {
                self.negate(cond);
                visit::visit_expr(self, expr);
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        let name = &self.source[range(&call.path)];
        if name.ends_with("cfg_select") {
            for token in call.tokens.clone() {
                if let TokenTree::Group(arm) = token
                    && let Ok(block) = syn::parse2(TokenTree::Group(arm).into())
                {
                    self.visit_block(&block);
                }
            }
        } else if name == "outline" {
            call.parse_body().iter().for_each(|functions| self.visit_file(functions));
        } else if !name.contains("assert") && !name.contains("cfg") && name != "matches" {
            for expr in &call.parse_body_with(leading_expressions).unwrap_or_default() {
                self.visit_expr(expr);
            }
        }
    }

    // Expressions in these are constants.
    fn visit_attribute(&mut self, _: &'ast Attribute) {}
    fn visit_generic_argument(&mut self, _: &'ast syn::GenericArgument) {}
    fn visit_pat(&mut self, _: &'ast syn::Pat) {}
    fn visit_type(&mut self, _: &'ast syn::Type) {}
}
