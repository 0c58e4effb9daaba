//! Splits text into symbols, and records the kind of gap that comes before each.

use super::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Count(u8),
    Split(u8),
    Dash,
    Gutter,
    Foul,
    Strike,
    Spare,
    Unknown,
}

/// What separates two symbols, from the weakest separator to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Joined,
    /// Spaces, a comma or a semicolon.
    Item,
    /// A `|` or a bracket.
    Group,
    /// `||` or `[]`.
    EmptyGroup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub gap: Gap,
}

/// The tokens of a line. There is always at least one.
pub(super) struct Tokens {
    tokens: Vec<Token>,
    pub has_pipes: bool,
}

impl Tokens {
    pub fn of(text: &str) -> Result<Self, SyntaxError> {
        let tokens = read(text);
        if tokens.is_empty() {
            return Err(SyntaxError::Empty);
        }
        Ok(Self { tokens, has_pipes: text.contains('|') })
    }

    pub fn has_groups(&self) -> bool {
        self.has_pipes || self.tokens.iter().any(|token| token.gap >= Gap::Group)
    }

    pub fn all(&self) -> &[Token] {
        &self.tokens
    }

    /// The runs of symbols with nothing between them.
    pub fn items(&self) -> impl Iterator<Item = &[Token]> {
        self.tokens.chunk_by(|_, next| next.gap == Gap::Joined)
    }

    pub fn is_one_item(&self) -> bool {
        self.items().nth(1).is_none()
    }
}

fn read(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len());
    let mut punctuation = Punctuation::default();
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        let symbol = split(character, &mut rest).unwrap_or_else(|| plain_symbol(character));
        if symbol == Symbol::Unknown && punctuation.take(character) {
            continue;
        }
        let gap = punctuation.gap(tokens.is_empty());
        if punctuation.commas > 1 && gap == Gap::Item {
            // Nothing between two commas is a missing roll, not a wider gap.
            tokens.push(Token { symbol: Symbol::Unknown, gap });
        }
        tokens.push(Token { symbol, gap });
        punctuation = Punctuation::default();
    }
    tokens
}

fn plain_symbol(character: char) -> Symbol {
    match character {
        '0'..='9' => Symbol::Count(character as u8 - b'0'),
        'X' | 'x' | '×' => Symbol::Strike,
        '/' => Symbol::Spare,
        '-' | '–' | '−' => Symbol::Dash,
        'G' | 'g' => Symbol::Gutter,
        'F' | 'f' => Symbol::Foul,
        '①'..='⑨' => Symbol::Split((character as u32 - '①' as u32) as u8 + 1),
        _ => Symbol::Unknown,
    }
}

/// Reads `S8` or `(8)`, moving `rest` past it.
fn split(first: char, rest: &mut std::str::Chars<'_>) -> Option<Symbol> {
    let (digit, length) = match (first, rest.as_str().as_bytes()) {
        ('S' | 's', [digit @ b'0'..=b'9', ..]) => (digit, 1),
        ('(', [digit @ b'0'..=b'9', b')', ..]) => (digit, 2),
        _ => return None,
    };
    let symbol = Symbol::Split(digit - b'0');
    rest.nth(length - 1);
    Some(symbol)
}

/// The ball that an item stands for, if it is exactly one.
pub(super) fn one_ball(item: &[Token]) -> Option<Symbol> {
    match item {
        [only] if only.symbol != Symbol::Unknown => Some(only.symbol),
        [_, _] if starts_with_ten(item) => Some(Symbol::Count(10)),
        _ => None,
    }
}

pub(super) fn starts_with_ten(tokens: &[Token]) -> bool {
    matches!(
        tokens,
        [
            Token { symbol: Symbol::Count(1), .. },
            Token { symbol: Symbol::Count(0), gap: Gap::Joined },
            ..
        ]
    )
}

pub(super) fn has(tokens: &[Token], symbol: Symbol) -> bool {
    tokens.iter().any(|token| token.symbol == symbol)
}

/// The punctuation seen since the last symbol.
#[derive(Clone, Copy, Default)]
struct Punctuation {
    spaces: bool,
    commas: u8,
    pipes: u8,
    opened: u8,
    closed: bool,
}

impl Punctuation {
    /// Records the character if it is punctuation, and returns whether it was.
    fn take(&mut self, character: char) -> bool {
        match character {
            ',' | ';' => self.commas = self.commas.saturating_add(1),
            '|' => self.pipes = self.pipes.saturating_add(1),
            '[' | '(' => self.opened = self.opened.saturating_add(1),
            ']' | ')' => self.closed = true,
            '"' | '\'' => self.spaces = true,
            _ if character.is_whitespace() => self.spaces = true,
            _ => return false,
        }
        true
    }

    fn gap(self, leading: bool) -> Gap {
        // Brackets around the whole line group nothing.
        let opened = if leading { 0 } else { self.opened };
        match self.pipes.max(opened) {
            2.. => Gap::EmptyGroup,
            1 => Gap::Group,
            0 if self.closed => Gap::Group,
            0 if self.spaces || self.commas > 0 || leading => Gap::Item,
            0 => Gap::Joined,
        }
    }
}
