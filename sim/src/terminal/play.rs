//! Holds the state of a game in the terminal, and applies the player's actions to it.

use chess::{Kind, Move, Position, San, Side, Square};
use game::{Contest, Event, Opponent, Proposal, Seat, Setup};
use protocol::Name;

#[derive(Clone, Copy)]
pub enum Action {
    /// Moves the cursor right and up the screen, or along a question's answers.
    Step(i8, i8),
    /// Picks up, puts down or picks a promotion.
    Enter,
    /// Confirms a question. It has a key of its own, so that habit cannot throw a game away.
    Yes,
    /// The mouse was pressed on this square, or released on it.
    Press(Square),
    Release(Square),
    Promote(Kind),
    Cancel,
    Ask(RiskyAction),
    TakeBack,
    Flip,
    /// Quits at once, with no question.
    Quit,
}

/// An action that can end a game, and so may need confirming.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RiskyAction {
    /// Starts a new game, or proposes a rematch online.
    NewGame,
    Resign,
    /// Offers a draw, or accepts one.
    Draw,
    Quit,
}

#[derive(Clone, Copy)]
pub enum Question {
    /// Which piece to promote to. `choice` is the cursor's index in [`Kind::PROMOTIONS`].
    Promotion {
        from: Square,
        to: Square,
        choice: usize,
    },
    Confirm(RiskyAction),
}

pub struct Play {
    pub contest: Contest,
    /// Each side's name. Only online players have one.
    pub names: [Option<Name>; 2],
    /// What each clock started with.
    pub seconds: Option<u32>,
    /// The seconds that each move adds to its clock.
    pub increment: u32,
    /// Counts the games, so that each has its own place in a file.
    pub round: u32,
    pub start: Position,
    pub moves: Vec<San>,
    pub bottom: Side,
    pub cursor: Square,
    pub held: Option<Square>,
    pub question: Option<Question>,
    pub has_quit: bool,
}

impl Play {
    pub fn new(Setup { settings, position, seed, .. }: Setup) -> Self {
        Self {
            contest: Contest::new(position, &settings, seed),
            names: [None, None],
            seconds: settings.clock.seconds(),
            increment: settings.clock.increment_seconds().into(),
            round: 1,
            start: position,
            moves: Vec::new(),
            bottom: settings.side,
            cursor: kings_pawn(settings.side),
            held: None,
            question: None,
            has_quit: false,
        }
    }

    /// Creates an online game, which is inactive until its contest follows a server.
    pub fn online() -> Self {
        Self { contest: Contest::online(), ..Self::new(Setup::default()) }
    }

    pub fn position(&self) -> &Position {
        self.contest.game().position()
    }

    /// Who plays a side, if that is known.
    pub fn name(&self, side: Side) -> Option<String> {
        match self.contest.seat(side) {
            Seat::Computer(level) => Some(format!("Computer, {}", level.name())),
            Seat::Local | Seat::Remote => self.names[side.index()].as_ref().map(Name::to_string),
        }
    }

    /// Whether a side is played from this terminal, in a game that goes on.
    pub fn is_playing(&self) -> bool {
        let has_seat = Side::ALL.into_iter().any(|side| self.contest.seat(side) == Seat::Local);
        has_seat && self.contest.mover().is_some()
    }

    /// Each move number, with White's move and Black's.
    pub fn numbered_moves(&self) -> Vec<(usize, [Option<San>; 2])> {
        let mut plies: Vec<Option<San>> = self.moves.iter().copied().map(Some).collect();
        // If Black moved first, White's place in the first pair is empty.
        if self.start.side_to_move() == Side::Black && !plies.is_empty() {
            plies.insert(0, None);
        }
        let pairs = plies.chunks(2).map(|pair| [pair[0], pair.get(1).copied().flatten()]);
        (self.start.fullmove_number().into()..).zip(pairs).collect()
    }

    pub fn advance(&mut self, ms: u32, opponent: &mut Opponent) {
        let event = self.contest.advance(ms).or_else(|| self.contest.think(opponent));
        self.record(event);
    }

    /// Applies the events that the server has caused.
    pub fn catch_up(&mut self, events: &[Event]) {
        events.iter().for_each(|&event| self.record(Some(event)));
        if events.contains(&Event::NewGame) {
            self.bottom = self.contest.near_side();
            self.cursor = kings_pawn(self.bottom);
        }
        // The connection can be lost while a piece is held or a question is showing.
        if !self.contest.is_players_turn() {
            self.held = None;
        }
        self.question = self.question.filter(|question| match *question {
            Question::Promotion { .. } => self.contest.is_players_turn(),
            Question::Confirm(risky) => self.is_possible(risky),
        });
    }

    pub fn act(&mut self, action: Action) {
        let event = match (action, self.question.take()) {
            (Action::Quit, _) => {
                self.has_quit = true;
                return;
            }
            // Releasing the click that opened a question must not cancel it.
            (Action::Release(_), Some(question)) => {
                self.question = Some(question);
                return;
            }
            (_, Some(question)) => self.answer(question, action),
            (_, None) => self.command(action),
        };
        self.record(event);
    }

    /// Answers `question` with `action`. Any action that is not an answer cancels the question.
    fn answer(&mut self, question: Question, action: Action) -> Option<Event> {
        match (question, action) {
            (Question::Promotion { from, to, choice }, Action::Step(right, up)) => {
                let choice =
                    choice.wrapping_add_signed((right - up).into()) % Kind::PROMOTIONS.len();
                self.question = Some(Question::Promotion { from, to, choice });
                None
            }
            (Question::Promotion { choice, .. }, Action::Enter) => {
                self.answer(question, Action::Promote(Kind::PROMOTIONS[choice]))
            }
            (Question::Promotion { from, to, .. }, Action::Promote(kind)) => {
                self.contest.play(Move { from, to, promotion: Some(kind) })
            }
            (Question::Confirm(risky), Action::Yes) => self.perform(risky),
            _ => None,
        }
    }

    fn command(&mut self, action: Action) -> Option<Event> {
        match action {
            Action::Step(right, up) => {
                let way = if self.bottom == Side::White { 1 } else { -1 };
                let (file, rank) = (self.cursor.file(), self.cursor.rank());
                let next = Square::new(
                    file.wrapping_add_signed(way * right),
                    rank.wrapping_add_signed(way * up),
                );
                self.cursor = next.unwrap_or(self.cursor);
            }
            Action::Enter => return self.touch(self.cursor),
            Action::Press(square) => return self.touch(square),
            Action::Release(square) if self.can_move_to(self.landing(square)) => {
                return self.touch(square);
            }
            Action::Cancel => self.held = None,
            Action::Ask(risky) if !self.is_possible(risky) => {}
            Action::Ask(risky) if self.would_lose_a_game(risky) => {
                self.question = Some(Question::Confirm(risky));
            }
            Action::Ask(risky) => return self.perform(risky),
            Action::TakeBack => return self.contest.take_back(),
            Action::Flip => self.bottom = !self.bottom,
            Action::Release(_) | Action::Promote(_) | Action::Yes | Action::Quit => {}
        }
        None
    }

    pub fn is_possible(&self, risky: RiskyAction) -> bool {
        let contest = &self.contest;
        let can_propose = |proposal| contest.can_propose() && contest.proposal() == Some(proposal);
        match risky {
            RiskyAction::NewGame => !contest.is_online() || can_propose(Proposal::Rematch),
            RiskyAction::Resign => contest.can_resign(),
            RiskyAction::Draw => can_propose(Proposal::Draw),
            RiskyAction::Quit => true,
        }
    }

    fn would_lose_a_game(&self, risky: RiskyAction) -> bool {
        match risky {
            RiskyAction::NewGame => self.contest.is_in_progress(),
            RiskyAction::Resign | RiskyAction::Draw => true,
            RiskyAction::Quit => {
                self.is_playing() && (self.contest.is_online() || !self.moves.is_empty())
            }
        }
    }

    fn perform(&mut self, risky: RiskyAction) -> Option<Event> {
        match risky {
            RiskyAction::NewGame if !self.contest.is_online() => {
                Some(self.contest.restart(Position::start()))
            }
            RiskyAction::NewGame | RiskyAction::Draw => {
                self.contest.propose();
                None
            }
            RiskyAction::Resign => self.contest.resign(),
            RiskyAction::Quit => {
                self.has_quit = true;
                None
            }
        }
    }

    pub fn can_move_to(&self, square: Square) -> bool {
        self.held.is_some_and(|from| self.position().destinations(from).contains(square))
    }

    /// Where the held piece would go if it were put here.
    fn landing(&self, square: Square) -> Square {
        self.held.map_or(square, |from| self.position().landing(from, square))
    }

    /// Puts the held piece down if it can go here, and otherwise picks up what stands here.
    fn touch(&mut self, square: Square) -> Option<Event> {
        self.cursor = square;
        let to = self.landing(square);
        let can_move = self.can_move_to(to);
        match self.held.take() {
            Some(from) if can_move => {
                let event = self.contest.play(Move { from, to, promotion: None });
                // The destination is legal, so a refused move must be a promotion that needs its
                // piece.
                self.question =
                    event.is_none().then_some(Question::Promotion { from, to, choice: 0 });
                event
            }
            held => {
                let is_own = self
                    .position()
                    .piece_at(to)
                    .is_some_and(|piece| piece.side == self.contest.player());
                self.held =
                    (is_own && self.contest.is_players_turn() && held != Some(to)).then_some(to);
                None
            }
        }
    }

    fn record(&mut self, event: Option<Event>) {
        match event {
            None => return,
            Some(Event::Moved { played, .. }) => self.moves.push(played.san),
            Some(Event::TookBack(plies)) => self.moves.truncate(self.moves.len() - plies),
            Some(Event::NewGame) => {
                self.round += 1;
                self.start = Position::start();
                self.moves.clear();
            }
            Some(_) => {}
        }
        self.held = None;
        self.question = self.question.filter(|_| self.contest.mover().is_some());
    }
}

fn kings_pawn(side: Side) -> Square {
    Square::new(4, side.rank(1)).expect("the king's pawn is on the board")
}
