"""The endgame's controls, and its three panels: the board, the question and the lessons."""

from functools import partial

from game import links
from game.events import Key
from game.links import Fields
from game.rules.endgame import YOU, Quiz, read_position, read_scores, spoken, write_position
from game.scenes.chess.lessons import TABS, Lessons
from game.scenes.chess.pieces import Pieces
from game.scenes.chess.verdicts import TITLES, verdict_tiles
from game.scenes.scene import Scene
from game.shell import Shell
from game.ui.buttons import Kind, button, segments, switch, switch_width
from game.ui.control import Action
from game.ui.labels import label, prompt
from game.ui.layout import Box
from game.ui.panels import scrolling
from game.ui.screen import Screen
from game.ui.theme import AMBER, BODY, CAPTION, MUTED, SMALL, STRONG, TITLE, TOUCH, XS, M, S
from learning.applications.endgame.sample import LOST, SAFE

_QUESTION_HEIGHT = 136


class ChessScene(Scene):
    about = (
        "ID3 once learnt this endgame: king and rook against king and knight. With White "
        "to move, is Black lost within 3 plies, that is White, Black, White? Lost means mated, or "
        "the knight taken with no stalemate and no recapture.\nA small solver finds the truth by "
        "trying moves. Two trees learn from its answers, one from designed features and one from "
        "raw squares. The puzzles here are picked to be tricky, so both trees do worse on them "
        "than on the random positions of the learning curve."
    )
    shortcuts = (
        ("Space", "A new position"),
        ("L or S", "Guess lost, or safe"),
        ("0 to 3", "Step through the winning line"),
        ("C", "The learning curve"),
        ("Arrows, Enter", "Pick up and put down a piece, when the board has the focus"),
    )

    def __init__(self, shell: Shell) -> None:
        self._shell, self.quiz = shell, Quiz()
        self._pieces = Pieces(self.quiz, self._move, shell.host.announce)
        self.lessons = Lessons(shell, self.quiz)
        self._always = False

    @property
    def revealed(self) -> bool:
        return not self.quiz.fault and (self._always or bool(self.quiz.guessed))

    def link(self) -> Fields:
        quiz, ply = self.quiz, self._pieces.ply
        scores = ",".join(f"{score.right}:{score.tried}" for score in quiz.scores.values())
        fields = {"position": write_position(quiz.position), "puzzle": str(quiz.number)}
        fields |= {"tab": self.lessons.tab, "guess": quiz.guessed or "", "ply": str(ply or "")}
        fields |= {"answers": "1" * self._always, "scores": scores * bool(quiz.scores[YOU].tried)}
        return {name: value for name, value in fields.items() if value}

    def follow(self, fields: Fields) -> None:
        position = read_position(fields["position"]) if "position" in fields else None
        tab = links.choice(fields, "tab", "path", TABS)
        guess = links.choice(fields, "guess", "", ("", LOST, SAFE))
        always, ply = links.whole(fields, "answers", 0, 0, 1), links.whole(fields, "ply", 0, 0, 3)
        scores = read_scores(fields.get("scores", "0:0,0:0,0:0"))
        self.quiz.go_to(links.whole(fields, "puzzle", 0))
        if position:
            self.quiz.set_up(position)
        self.quiz.guessed, self.quiz.scores, self._always = guess or None, scores, bool(always)
        self.lessons.show(tab)
        self._changed()
        self._play(ply)

    def key(self, key: Key) -> None:
        actions: dict[str, Action] = {
            "space": self._next,
            "l": partial(self._guess, LOST),
            "s": partial(self._guess, SAFE),
            "c": partial(self.lessons.show, "curve"),
            **{str(ply): partial(self._play, ply) for ply in range(4)},
        }
        if key.name in actions and not (key.repeat or key.control):
            actions[key.name]()

    def update(self, seconds: float) -> bool:
        gliding = self.lessons.tab == "tree" and self.lessons.view.update(seconds)
        return self._pieces.update(seconds, self._shell.calm) or gliding

    def build(self, ui: Screen, box: Box) -> None:
        gap = S if ui.narrow or box.h < 420 else M
        controls, box = box.cut_bottom(TOUCH, gap)
        if ui.portrait:
            board, box = box.cut_top(min(box.w, box.h * (0.55 if ui.narrow else 0.5)), gap)
        else:
            board, box = box.cut_left(min(box.h, box.w * 0.54), gap)
        ui.group("controls", controls, partial(self._controls, ui, controls))
        self._pieces.build(ui, board, self.revealed)
        height = _QUESTION_HEIGHT - (16 if ui.narrow else 0)
        tab = self.lessons.tab
        if box.h - height >= 330:
            self._panels(ui, *box.cut_top(height, gap))
        elif box.h >= 280 and (tab == "curve" or (tab == "tree" and self.revealed)):
            self._lessons(ui, box)  # A picture is no use when half of it is scrolled away.
        else:
            with scrolling(ui, box, "The verdicts and the lessons", gap) as stack:
                self._panels(ui, stack.take(height), stack.take(self.lessons.height(ui)))

    def _panels(self, ui: Screen, question: Box, lessons: Box) -> None:
        ui.group("question", question, partial(self._question, ui, question))
        self._lessons(ui, lessons)

    def _lessons(self, ui: Screen, lessons: Box) -> None:
        build = partial(self.lessons.build, ui, lessons, self.revealed)
        if self.lessons.tab == "tree":
            build()
        else:
            ui.group("lessons", (lessons, self.lessons.state), build, patient=True)

    def _next(self) -> None:
        self.quiz.go_to(self.quiz.number + 1)
        if self.lessons.tab == "curve":  # On a small screen it covers the question.
            self.lessons.show("path")
        self._changed()
        self._shell.host.announce(f"A new position: {spoken(self.quiz.position)}.")

    def _move(self, piece: int, square: int) -> None:
        self.quiz.move(piece, square)
        self._changed()
        self._shell.sound("tap")
        self._shell.host.announce(self.quiz.fault or f"{spoken(self.quiz.position)}.")

    def _changed(self) -> None:
        self._pieces.reset()
        self.lessons.light(self.revealed)

    def _guess(self, label: str) -> None:
        quiz = self.quiz
        if self.revealed or quiz.fault:
            return
        quiz.guess(label)
        self._shell.ignore_presses()
        self._changed()
        self._shell.sound("right" if label == quiz.truth else "wrong")
        line = f" ({' '.join(move.text for move in quiz.line)})" if quiz.line else ""
        said = ", ".join(f"{TITLES[who]}: {word}" for who, word in quiz.guesses().items())
        self._shell.host.log(f"Black is {quiz.truth}{line}. {said}.")

    def _play(self, ply: int) -> None:
        if self.revealed:
            self._pieces.ply = min(ply, len(self.quiz.line))

    def _set_always(self, on: bool) -> None:
        self._always = on
        self._changed()

    def _controls(self, ui: Screen, box: Box) -> None:
        name = "Answers" if ui.narrow else "Always show answers"
        width = box.w - switch_width(ui, name) - S if ui.narrow else 232
        new, box = box.cut_left(width, S)
        kind: Kind = "primary" if self.revealed else "plain"
        button(ui, new, "New position", self._next, kind, key="Space")
        always, box = box.cut_left(switch_width(ui, name), S)
        switch(ui, always, name, self._always, self._set_always, id="Answers")
        scores = self.quiz.scores
        if scores[YOU].tried and box.w > 100:
            shown = TITLES if box.w > 400 else {YOU: TITLES[YOU]}
            tally = (f"{shown[who]} {scores[who].right}/{scores[who].tried}" for who in shown)
            label(ui, box, "  ·  ".join(tally), STRONG, align="right")

    def _question(self, ui: Screen, card: Box) -> None:
        ui.card(card)
        quiz, inside = self.quiz, card.inset(S if ui.narrow else M)
        foot, head = inside.cut_bottom(TOUCH, XS if ui.narrow else S)
        if self.revealed:
            verdict_tiles(ui, head, quiz)
            if quiz.line:
                moves = {n: move.text for n, move in enumerate(quiz.line, 1)}
                name, steps = foot.cut_left(0 if foot.w < 440 else 96)
                label(ui, name, "Winning line" if name.w else "", CAPTION, MUTED)
                options = {0: "Start"} | {n: f"{n}. {text}" for n, text in moves.items()}
                segments(ui, steps, "Winning line", options, self._pieces.ply, self._play)
            else:
                safe = "Black holds, whatever White tries. Drag a piece to change that."
                prompt(ui, foot.inset(XS, 0), safe, BODY)
            return
        title, hint = head.inset(XS, 0).rows((3, 2))
        style = TITLE if title.w > 440 else STRONG
        label(ui, title, "White to move. Is Black lost within 3 plies?", style)
        if quiz.fault:
            label(ui, hint, quiz.fault, CAPTION, AMBER)
        else:
            label(ui, hint, "Guess, or drag the pieces to set your own puzzle.", SMALL, MUTED)
        for place, word in zip(foot.columns(2, S), (LOST, SAFE), strict=True):
            guess, able = partial(self._guess, word), not quiz.fault
            button(ui, place, word.title(), guess, "primary", key=word[0].upper(), enabled=able)
