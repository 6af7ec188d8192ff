//! The structure that a formula must have. math-core forgives much that stops pdflatex, such as
//! `x_\min`, and panics on a misplaced `&`, so neither sees a formula that has not passed here.

mod environment;

use super::vocabulary::{self, Role};
use crate::formula::tex::first_token;
use crate::read::limits::MAX_NESTING;
use crate::read::names;

const ESCAPES: [&str; 9] = [r"\%", r"\$", r"\&", r"\#", r"\_", r"\{", r"\}", r"\ ", r"\,"];
const NEGATABLE: &str = r"= < > \in \subset \subseteq \equiv \approx \sim \le \leq \ge \geq";

pub struct Fault {
    pub message: String,
    pub hint: String,
    /// The part at fault, where it is not the whole formula.
    pub near: Option<String>,
}

pub fn fault<T>(
    near: Option<&str>,
    message: impl Into<String>,
    hint: impl Into<String>,
) -> Result<T, Fault> {
    Err(Fault { message: message.into(), hint: hint.into(), near: near.map(str::to_owned) })
}

type Outcome = Result<(), Fault>;

/// The formula with its arguments in braces, and Unicode symbols spelt as commands.
pub fn rewrite(tex: &str) -> Result<String, Fault> {
    let mut parser = Parser { rest: tex, out: String::new(), depth: 0 };
    parser.sequence(&[""])?;
    Ok(parser.out)
}

struct Parser<'a> {
    rest: &'a str,
    out: String,
    depth: usize,
}

fn refuse<T>(token: &str, fault_of_token: &str, hint: &str) -> Result<T, Fault> {
    let near = Some(token).filter(|token| token.len() > 1);
    fault(near, format!("`{token}` {fault_of_token}"), hint)
}

fn refuse_sign(sign: &str) -> Outcome {
    refuse(sign, "cannot stand here in a formula", &format!("for the sign itself, write \\{sign}"))
}

impl<'a> Parser<'a> {
    /// The next character or command. It is empty at the end.
    fn peek(&self) -> &'a str {
        first_token(self.rest)
    }

    fn skip(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn copy(&mut self) -> &'a str {
        let token = self.skip();
        self.out.push_str(token);
        // math-core takes what follows a bare `\%` for a comment.
        if token == r"\%" && !self.rest.starts_with("{}") {
            self.out.push_str("{}");
        }
        token
    }

    fn after_spaces(&mut self) -> &'a str {
        while self.peek() == " " {
            self.copy();
        }
        self.peek()
    }

    /// Reads up to one of `ends`, which it copies and returns. The first is the one that closes.
    fn sequence(&mut self, ends: &[&str]) -> Result<&'a str, Fault> {
        let (mut raised, mut lowered, mut styles) = (false, false, 0);
        // Left bare, a script would take the `&` before it for its base.
        if self.rest.trim_start().starts_with(['^', '_', '\'', '′', '’', '²', '³', '°']) {
            self.out.push_str("{}");
        }
        loop {
            let after_prime = self.out.ends_with('\'');
            let token = self.peek();
            let script = vocabulary::spelling(token).unwrap_or(token).chars().next();
            let is_repeated = match script {
                _ if ends.contains(&token) => {
                    self.out.push_str(&"}".repeat(styles));
                    self.depth -= styles;
                    return Ok(self.copy());
                }
                None => {
                    return fault(
                        None,
                        format!("this formula lacks a `{}`", ends[0]),
                        "close what it opens",
                    );
                }
                Some('^' | '\'') => std::mem::replace(&mut raised, true) && !after_prime,
                Some('_') => std::mem::replace(&mut lowered, true),
                Some(' ') => false,
                Some(_) => {
                    (raised, lowered) = (false, false);
                    false
                }
            };
            if is_repeated {
                return refuse(
                    token,
                    "is a second script on one symbol",
                    "group with braces, as in {x^a}^b",
                );
            }
            match token {
                "^" | "_" => {
                    self.copy();
                    self.argument(token)?;
                }
                "'" | " " => drop(self.copy()),
                // In math-core a style would run on past the end of its cell.
                r"\displaystyle" | r"\textstyle" | r"\scriptstyle" => {
                    if ends.contains(&"&") {
                        self.out.push('{');
                        styles += 1;
                        self.depth += 1;
                    }
                    self.atom()?;
                }
                _ => self.atom()?,
            }
        }
    }

    fn argument(&mut self, of: &str) -> Outcome {
        let token = self.after_spaces();
        if ["", "^", "_", "}", "&", r"\\", r"\right", r"\end"].contains(&token) {
            return refuse(of, "lacks an argument", "give it one in braces");
        }
        if token == "{" || token.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return self.atom();
        }
        self.out.push('{');
        self.atom()?;
        self.out.push('}');
        Ok(())
    }

    fn atom(&mut self) -> Outcome {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return fault(
                None,
                format!("this formula is nested past the limit of {MAX_NESTING} levels"),
                "simplify it",
            );
        }
        let token = self.peek();
        match token {
            "{" => {
                self.copy();
                self.sequence(&["}"])?;
            }
            "}" | r"\right" | r"\end" => {
                return refuse(token, "closes nothing", "remove it, or add what it should close");
            }
            "%" | "#" | "$" | "&" => return refuse_sign(token),
            "`" | "\"" => {
                return fault(
                    None,
                    format!("the quote {token} cannot stand in a formula"),
                    "move it outside; for a prime, write '",
                );
            }
            r"\\" => {
                let hint =
                    r"use \begin{aligned} … \end{aligned}, or type a command with one backslash";
                return refuse(token, "breaks a line only directly inside an environment", hint);
            }
            r"\begin" => self.environment()?,
            r"\;" | r"\:" | r"\!" | r"\|" => drop(self.copy()),
            _ if token.len() == 1 || ESCAPES.contains(&token) => drop(self.copy()),
            _ if token.starts_with('\\') => self.command()?,
            _ => self.symbol()?,
        }
        self.depth -= 1;
        Ok(())
    }

    fn symbol(&mut self) -> Outcome {
        let token = self.skip();
        let Some(spelt) = vocabulary::spelling(token) else {
            let hint =
                r"use its TeX command, put words in \text{…}, or move it outside the formula";
            return refuse(token, "cannot be set in a formula", hint);
        };
        self.out.push_str(spelt);
        if spelt.contains('\\') && self.rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.out.push(' ');
        }
        Ok(())
    }

    fn command(&mut self) -> Outcome {
        let token = self.copy();
        let Some(role) = vocabulary::role(&token[1..]) else {
            let hint = match names::nearest(token, vocabulary::commands().map(|(name, _)| (name, name))) {
                Some(name) => format!("did you mean `\\{name}`?"),
                None => "use the usual commands of amsmath and amssymb; macros, links and files are not allowed".to_owned(),
            };
            return refuse(token, "is not in the maths vocabulary", &hint);
        };
        match (token, role) {
            (_, Role::Symbol | Role::Delimiter) => {}
            (_, Role::Operator) => self.limits(),
            (_, Role::Size) => self.delimiter(token)?,
            (_, Role::Text) => self.text(token)?,
            (_, Role::Arguments(count)) => {
                match (token, self.rest.trim_start().chars().next()) {
                    (r"\sqrt" | r"\xrightarrow" | r"\xleftarrow", Some('[')) => {
                        self.after_spaces();
                        self.copy();
                        self.sequence(&["]"])?;
                    }
                    (r"\operatorname", Some('*')) => {
                        self.after_spaces();
                        self.copy();
                    }
                    _ => {}
                }
                for _ in 0..count {
                    self.argument(token)?;
                }
            }
            (r"\left", _) => {
                let mut last = token;
                while last != r"\right" {
                    self.delimiter(last)?;
                    last = self.sequence(&[r"\right", r"\middle"])?;
                }
                self.delimiter(last)?;
            }
            (r"\not", _)
                if NEGATABLE.split(' ').any(|relation| relation == self.after_spaces()) => {}
            (_, Role::Modifier) => {
                return refuse(
                    token,
                    "has nothing here to act on",
                    r"write it as in \sum\limits, \not= or \left( a \middle| b \right)",
                );
            }
        }
        Ok(())
    }

    fn limits(&mut self) {
        if matches!(first_token(self.rest.trim_start()), r"\limits" | r"\nolimits") {
            self.after_spaces();
            self.copy();
        }
    }

    fn delimiter(&mut self, of: &str) -> Outcome {
        let token = self.after_spaces();
        let is_named = token.strip_prefix('\\').and_then(vocabulary::role) == Some(Role::Delimiter);
        if !is_named && !["(", ")", "[", "]", "|", "/", ".", r"\{", r"\}", r"\|"].contains(&token) {
            return refuse(
                of,
                "lacks its bracket",
                r"follow it with one such as ( or \{, or with . for none",
            );
        }
        self.copy();
        Ok(())
    }

    fn text(&mut self, command: &str) -> Outcome {
        if self.after_spaces() != "{" {
            return refuse(command, "needs its text in braces", r"write it as in \text{cm}");
        }
        let mut open = 0usize;
        loop {
            match self.copy() {
                "{" if open < MAX_NESTING => open += 1,
                "}" if open == 1 => return Ok(()),
                "}" => open -= 1,
                "" => return refuse(command, "is never closed", "end its text with `}`"),
                token @ ("%" | "#" | "$" | "&" | "_") => return refuse_sign(token),
                token if ESCAPES.contains(&token) || token.chars().all(char::is_alphabetic) => {}
                token if token.len() == 1 && !"{^`".contains(token) => {}
                token => {
                    return refuse(
                        token,
                        "cannot stand inside the text of a formula",
                        "close the text first",
                    );
                }
            }
        }
    }
}
