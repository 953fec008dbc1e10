import { useEffect, useRef, useState } from "preact/hooks";
import type { Explanation, JudgedMove, LineStep, Player, Standing, Step } from "../engine/api.ts";
import { JobView } from "../parts/job_status.tsx";
import { Badge, moveText, NAMES, opponentOf } from "../parts/outcome.tsx";
import { Roving } from "../parts/roving.tsx";
import { Scene } from "../parts/scene.tsx";
import type { Subject } from "./subject.ts";
import { type Place, useExploration } from "./use_exploration.ts";

const JUDGED_AT_A_TIME = 40;

interface PlaceInLine extends Place {
  /** The rest of the line that is being stepped through. Without it, best play from here is shown. */
  ahead: LineStep[];
}

const START: PlaceInLine = { path: [], ahead: [], judged: JUDGED_AT_A_TIME };

/** Goes to the position after `count` moves of a line. */
type GoTo = (line: LineStep[], count: number) => void;

interface LineProps {
  line: LineStep[];
  /** So many of its moves lead to the position on show. */
  made: number;
  goTo: GoTo;
}

function Stepper({ line, made, goTo }: LineProps) {
  const button = (label: string, sign: string, count: number) => {
    const isPossible = count !== made && count >= 0 && count <= line.length;
    return (
      <button
        type="button"
        aria-label={label}
        title={label}
        aria-disabled={!isPossible}
        onClick={() => isPossible && goTo(line, count)}
      >
        {sign}
      </button>
    );
  };

  return (
    <div class="buttons stepper">
      {button("To the start", "«", 0)}
      {button("One move back", "‹", made - 1)}
      {button("One move on", "›", made + 1)}
      {button("To the end", "»", line.length)}
    </div>
  );
}

function Verdict({ standing, answer }: { standing: Standing; answer: string }) {
  const { winner, player, scores } = standing;
  const isOver = standing.moves.length === 0;
  return (
    <p class="headline" aria-live="polite">
      {winner && <Badge winner={winner} />}
      {(!winner || answer !== NAMES[winner]) && (
        <span>
          Answer <code>{answer}</code>
        </span>
      )}
      <span class="muted">
        {isOver || !player ? "The game is over" : `${NAMES[player]} to move`}
        {scores && ` · Alice ${scores.alice}, Bob ${scores.bob}`}
      </span>
    </p>
  );
}

function Line({ line, made, ending, goTo }: LineProps & { ending: string }) {
  const current = useRef<HTMLButtonElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another button is the current one after each step
  useEffect(() => {
    const list = current.current?.parentElement;
    if (list && current.current) list.scrollTop = current.current.offsetTop - list.clientHeight / 2;
  }, [made]);

  return (
    <section>
      <h3>Line of play</h3>
      <Roving class="line-of-play" label="Line of play">
        <button
          type="button"
          class="chip"
          aria-current={made === 0}
          ref={made === 0 ? current : null}
          onClick={() => goTo(line, 0)}
        >
          Start
        </button>
        {line.map((step, index) => (
          <button
            type="button"
            key={index}
            class={`chip ${step.player} ${index < made ? "" : "ahead"}`}
            aria-current={index + 1 === made}
            ref={index + 1 === made ? current : null}
            onClick={() => goTo(line, index + 1)}
          >
            <span class="token" />
            <span class="unseen">{NAMES[step.player]}: </span>
            {moveText(step)}
          </button>
        ))}
        <span class="muted">{ending}</span>
      </Roving>
    </section>
  );
}

function sequelOf(move: JudgedMove, player: Player): string {
  if (move.keepsTurn) return "moves again";
  if (!move.reply) return move.winner ? "ends the game" : "click to search";
  return `${NAMES[opponentOf(player)]} replies with ${move.reply}`;
}

interface MovesProps {
  player: Player;
  moves: JudgedMove[];
  onMove(step: Step): void;
  onPoint(step: Step | null): void;
}

function Moves({ player, moves, onMove, onPoint }: MovesProps) {
  const fromBestToWorst = [player, "draw", opponentOf(player), null];
  const rank = (move: JudgedMove) => (move.isBest ? -1 : fromBestToWorst.indexOf(move.winner));
  const distinct = [...moves.entries()]
    .filter(([, move]) => move.sameAs === null)
    .sort(([, a], [, b]) => rank(a) - rank(b));

  return (
    <Roving class="judged-moves" label="Moves">
      {distinct.map(([index, move]) => {
        const equals = moves.filter((other) => other.sameAs === index).length;
        return (
          <button
            type="button"
            key={index}
            onClick={() => onMove(move.step)}
            onPointerEnter={() => onPoint(move.step)}
            onPointerLeave={() => onPoint(null)}
          >
            <span>
              <code>{move.label}</code>
              {equals > 0 && <span class="muted"> or {equals} equal</span>}
            </span>
            <span class="muted">{sequelOf(move, player)}</span>
            <Badge winner={move.winner}>{move.outcome}</Badge>
          </button>
        );
      })}
    </Roving>
  );
}

function endingOf({ lineEnds, lineRepeats }: Explanation): string {
  if (lineEnds) return "";
  return lineRepeats ? "and round again" : "and so on";
}

export function ExplainView({ subject, isShown }: { subject: Subject; isShown: boolean }) {
  const { job, place, goTo: setPlace } = useExploration(subject, isShown, START);
  const [pointed, setPointed] = useState<Step | null>(null);

  const goTo: GoTo = (line, count) =>
    setPlace({ ...START, path: line.slice(0, count).map(({ step }) => step), ahead: line.slice(count) });

  const show = (standing: Standing) => {
    const explanation = standing.explanation as Explanation;
    const { history } = standing;
    // Until the next position arrives, the line on show is the last one's.
    const ahead = job.status === "done" && place.ahead.length > 0 ? place.ahead : explanation.line;
    const line = [...history, ...ahead];
    const make = (step: Step) => {
      setPointed(null);
      setPlace({ ...START, path: [...history.map((made) => made.step), step] });
    };

    return (
      <>
        {/* The stepper is at the top, where it stays under the pointer as the rest changes its height. */}
        <div class="controls">
          <Verdict standing={standing} answer={explanation.answer} />
          {line.length > 0 && <Stepper line={line} made={history.length} goTo={goTo} />}
        </div>
        <p class="reason">{explanation.reason}</p>
        <Scene
          parts={standing.scene}
          moves={standing.moves}
          hasMoreMoves={standing.hasMoreMoves}
          marked={typeof pointed === "number" ? standing.moves[pointed] : undefined}
          onMove={make}
        />
        {line.length > 0 && <Line line={line} made={history.length} ending={endingOf(explanation)} goTo={goTo} />}
        {standing.player && explanation.moves.length > 0 && (
          <section>
            <div class="section-head">
              <h3>{NAMES[standing.player]}’s moves</h3>
              <span class="muted">Click one to see what follows.</span>
            </div>
            <Moves player={standing.player} moves={explanation.moves} onMove={make} onPoint={setPointed} />
            {standing.moves.length > place.judged && (
              <button type="button" onClick={() => setPlace({ ...place, judged: place.judged + JUDGED_AT_A_TIME })}>
                Show more moves
              </button>
            )}
          </section>
        )}
      </>
    );
  };

  return (
    <>
      <JobView job={job} doing="Searching">
        {show}
      </JobView>
      {job.result === undefined && place.path.length > 0 && (
        <button type="button" onClick={() => setPlace({ ...START, path: place.path.slice(0, -1) })}>
          Take the move back
        </button>
      )}
    </>
  );
}
