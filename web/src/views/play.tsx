import { useEffect, useState } from "preact/hooks";
import type { Player, Standing, Step, Winner } from "../engine/api.ts";
import { useJob } from "../engine/use_job.ts";
import { JobView } from "../parts/job_status.tsx";
import { Badge, NAMES } from "../parts/outcome.tsx";
import { Roving } from "../parts/roving.tsx";
import { Scene } from "../parts/scene.tsx";
import { type Subject, useStateOf } from "./subject.ts";

/** A click can stand for any of these moves, which is enough for a board of 20 by 20. */
const MOVES_TO_KNOW = 800;
const MOVES_ON_A_PAGE = 24;
/** The reply is marked for this long before it is made, so that the eye can follow it. */
const REPLY_MILLISECONDS = 550;

function prospect(winner: Winner | null, user: Player): string {
  if (winner === "draw") return "it is a draw";
  return winner === user ? "you win" : "you lose";
}

function isOver(standing: Standing, user: Player): boolean {
  return standing.best === null || (standing.isEndless && standing.player !== user);
}

function Status({ standing, user }: { standing: Standing; user: Player }) {
  const { winner, player, scores } = standing;
  let headline = player === user ? "Your move" : `${NAMES[player ?? user]} moves…`;
  if (isOver(standing, user)) headline = winner === user ? "You win!" : "You lose";
  if (isOver(standing, user) && winner === "draw") headline = "It is a draw";

  return (
    <p class="headline" aria-live="polite">
      <Badge winner={isOver(standing, user) ? winner : player}>{headline}</Badge>
      {scores && (
        <span>
          Alice {scores.alice}, Bob {scores.bob}
        </span>
      )}
    </p>
  );
}

function Commentary({ standing, user }: { standing: Standing; user: Player }) {
  const { history } = standing;
  const lastOwn = history.findLastIndex((made) => made.player === user);
  const own = history[lastOwn];
  const replies = history.slice(lastOwn + 1);

  return (
    <p class="commentary" aria-live="polite">
      {!own && `You are ${NAMES[user]}. With best play ${prospect(standing.winner, user)}. `}
      {own && own.winner !== own.expected && (
        <strong>That throws away the {own.expected === "draw" ? "draw" : "win"}. </strong>
      )}
      {replies[0] && (
        <>
          {NAMES[replies[0].player]} played{" "}
          <code>{replies.map((made) => `${made.label} ${made.points}`.trim()).join("; ")}</code>
        </>
      )}
      {standing.isEndless && standing.player !== user && " That goes on for ever."}
    </p>
  );
}

function TypedMove({ example, onMove }: { example: string; onMove(step: Step): void }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.currentTarget as HTMLFormElement).get("move")).trim();
    if (typed) onMove(typed);
  };

  return (
    <form class="buttons" onSubmit={submit}>
      <input name="move" aria-label="Type a move" placeholder={example} autocomplete="off" />
      <button type="submit">Play it</button>
    </form>
  );
}

export function PlayView({ subject, isShown }: { subject: Subject; isShown: boolean }) {
  const [path, setPath] = useStateOf<Step[]>(subject, []);
  const [side, setSide] = useStateOf<Player | null>(subject, null);
  const [hinted, setHinted] = useState<Standing | null>(null);
  const [refusal, setRefusal] = useState("");
  const [shown, setShown] = useState(MOVES_ON_A_PAGE);

  const { reading, caseNumber, input } = subject;
  const request = { ...reading, caseNumber, path, moves: MOVES_TO_KNOW, explains: false };
  const job = useJob("explore", isShown ? request : null, input);
  const now = job.status === "done" ? job.result : undefined;
  const userOf = (standing: Standing) => side ?? standing.history[0]?.player ?? standing.player ?? "alice";

  const reply = now && now.player !== userOf(now) && !isOver(now, userOf(now)) ? now.best : null;
  // biome-ignore lint/correctness/useExhaustiveDependencies: `setPath` is new at each render, and must not reset the wait
  useEffect(() => {
    if (reply === null) return;
    const timer = setTimeout(() => setPath([...path, reply]), REPLY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [reply, path]);

  // Only a typed move can fail to exist. The match then goes on from where it was.
  // biome-ignore lint/correctness/useExhaustiveDependencies: each error is handled once
  useEffect(() => {
    if (job.error?.kind !== "usage" || path.length === 0) return;
    setRefusal(job.error.cause);
    setPath(path.slice(0, -1));
  }, [job.error]);

  const goTo = (steps: Step[]) => {
    setRefusal("");
    setPath(steps);
  };

  const show = (standing: Standing) => {
    const user = userOf(standing);
    const steps = standing.history.map((made) => made.step);
    const lastOwn = standing.history.findLastIndex((made) => made.player === user);
    const moves = standing.player === user ? standing.moves : [];
    const isHinted = hinted === standing;
    const best = standing.moves.find((move) => move.label === standing.best);
    const make = (step: Step) => goTo([...steps, step]);
    const switchSides = () => {
      setSide(user === "alice" ? "bob" : "alice");
      goTo([]);
    };

    return (
      <>
        <div class="controls">
          <Status standing={standing} user={user} />
          <div class="buttons">
            <button
              type="button"
              aria-disabled={moves.length === 0}
              onClick={() => moves.length > 0 && setHinted(standing)}
            >
              Hint
            </button>
            <button
              type="button"
              aria-disabled={lastOwn < 0}
              onClick={() => lastOwn >= 0 && goTo(steps.slice(0, lastOwn))}
            >
              Undo
            </button>
            <button type="button" aria-disabled={lastOwn < 0} onClick={() => lastOwn >= 0 && goTo([])}>
              Restart
            </button>
            <button type="button" onClick={switchSides}>
              Play as {user === "alice" ? "Bob" : "Alice"}
            </button>
          </div>
        </div>
        <Commentary standing={standing} user={user} />
        <Scene
          parts={standing.scene}
          moves={moves}
          marked={isHinted || reply !== null ? best : undefined}
          onMove={make}
        />
        <div aria-live="polite">
          {isHinted && (
            <p class="note">
              With best play {prospect(standing.winner, user)}. A best move is{" "}
              <button type="button" class="chip" onClick={() => make(standing.best as string)}>
                {standing.best}
              </button>
            </p>
          )}
          {refusal && <p class="note limit">{refusal}</p>}
        </div>
        <section>
          {moves.length > 0 && (
            <div class="section-head">
              <h3>Your moves</h3>
              <span class="muted">Click the position, or one of these.</span>
            </div>
          )}
          <Roving class="move-list" label="Your moves">
            {moves.slice(0, shown).map((move, index) => (
              <button type="button" class="chip" key={index} title={move.after} onClick={() => make(index)}>
                {move.label} {move.points}
              </button>
            ))}
          </Roving>
          <div class="buttons">
            {moves.length > shown && (
              <button type="button" onClick={() => setShown(2 * shown)}>
                Show more moves
              </button>
            )}
            {moves.length > 0 && (standing.hasMoreMoves || moves.length > MOVES_ON_A_PAGE) && (
              <TypedMove example={moves[0]?.label ?? ""} onMove={make} />
            )}
          </div>
        </section>
      </>
    );
  };

  return (
    <>
      <JobView job={job} doing="Searching">
        {show}
      </JobView>
      {job.result === undefined && path.length > 0 && (
        <button type="button" onClick={() => goTo([])}>
          Restart
        </button>
      )}
    </>
  );
}
