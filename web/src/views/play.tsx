import { useEffect, useState } from "preact/hooks";
import type { Player, Standing, Step, Winner } from "../engine/api.ts";
import { JobView } from "../parts/job_status.tsx";
import { Badge, moveText, NAMES, opponentOf } from "../parts/outcome.tsx";
import { Roving } from "../parts/roving.tsx";
import { Scene } from "../parts/scene.tsx";
import { useLastKnown } from "../parts/use_last_known.ts";
import type { Subject } from "./subject.ts";
import { type Place, useExploration } from "./use_exploration.ts";

const MOVES_ON_A_PAGE = 24;
/** The reply is marked for this long before it is made, so that the eye can follow it. */
const REPLY_MILLISECONDS = 550;

interface PlaceInMatch extends Place {
  /** Unless they choose, the user takes the side that moves first. */
  side: Player | null;
}

const START: PlaceInMatch = { path: [], judged: 0, side: null };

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
          {NAMES[replies[0].player]} played <code>{replies.map(moveText).join("; ")}</code>
        </>
      )}
      {standing.isEndless && standing.player !== user && " That goes on for ever."}
    </p>
  );
}

interface MoveListProps {
  standing: Standing;
  isUsersTurn: boolean;
  onMove(step: Step): void;
}

function MoveList({ standing, isUsersTurn, onMove }: MoveListProps) {
  const [shown, setShown] = useState(MOVES_ON_A_PAGE);
  const moves = isUsersTurn ? standing.moves : [];
  // Once the field has been needed it stays, so that it keeps the focus from move to move.
  const takesTyping = useLastKnown(
    standing.hasMoreMoves || standing.moves.length > MOVES_ON_A_PAGE || undefined,
    false,
  );

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const field = (event.currentTarget as HTMLFormElement).querySelector("input") as HTMLInputElement;
    if (isUsersTurn && field.value.trim()) onMove(field.value.trim());
    field.select();
  };

  return (
    <section>
      {moves.length > 0 && (
        <div class="section-head">
          <h3>Your moves</h3>
          {moves.some((move) => move.cells.length > 0) && (
            <span class="muted">Click the position, or one of these.</span>
          )}
        </div>
      )}
      <Roving class="move-list" label="Your moves">
        {moves.slice(0, shown).map((move, index) => (
          <button type="button" class="chip" key={index} title={move.after} onClick={() => onMove(index)}>
            {moveText(move)}
          </button>
        ))}
      </Roving>
      <div class="buttons">
        {moves.length > shown && (
          <button type="button" onClick={() => setShown(2 * shown)}>
            Show more moves
          </button>
        )}
        {takesTyping && (
          <form class="buttons" key="typing" onSubmit={submit}>
            <input aria-label="Type a move" placeholder={moves[0]?.label} autocomplete="off" />
            <button type="submit">Play it</button>
          </form>
        )}
      </div>
    </section>
  );
}

export function PlayView({ subject, isShown }: { subject: Subject; isShown: boolean }) {
  const { job, place, goTo } = useExploration(subject, isShown, START);
  const [hinted, setHinted] = useState<Standing | null>(null);
  const userOf = (standing: Standing) => place.side ?? standing.history[0]?.player ?? standing.player ?? "alice";
  const follow = (path: Step[]) => goTo({ ...place, path });

  const now = job.status === "done" ? job.result : undefined;
  const reply = now && now.player !== userOf(now) && !isOver(now, userOf(now)) ? now.best : null;
  // biome-ignore lint/correctness/useExhaustiveDependencies: `follow` is new at each render, and must not reset the wait
  useEffect(() => {
    if (reply === null) return;
    const timer = setTimeout(() => follow([...place.path, reply.index ?? reply.label]), REPLY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [reply]);

  // Only a typed move can fail to exist. The position before it then stays on show, and the match goes on from there.
  const lastStanding = useLastKnown(job.result, undefined);
  const refusal = job.error?.kind === "usage" && place.path.length > 0 ? job.error.cause : "";
  const keepsStanding = refusal !== "" || (job.status === "running" && place.path.length > 0);
  const shownJob = keepsStanding ? { ...job, error: undefined, result: lastStanding } : job;

  const show = (standing: Standing) => {
    const { best, history } = standing;
    const user = userOf(standing);
    const isUsersTurn = standing.player === user && best !== null;
    const steps = history.map((made) => made.step);
    const lastOwn = history.findLastIndex((made) => made.player === user);
    const isHinted = hinted === standing;
    const make = (step: Step) => follow([...steps, step]);

    const control = (label: string, isPossible: boolean, act: () => void) => (
      <button type="button" aria-disabled={!isPossible} onClick={() => isPossible && act()}>
        {label}
      </button>
    );

    return (
      <>
        <div class="controls">
          <Status standing={standing} user={user} />
          <div class="buttons">
            {control("Hint", isUsersTurn, () => setHinted(standing))}
            {control("Undo", lastOwn >= 0, () => follow(steps.slice(0, lastOwn)))}
            {control("Restart", lastOwn >= 0, () => follow([]))}
            {control(`Play as ${NAMES[opponentOf(user)]}`, true, () => goTo({ ...START, side: opponentOf(user) }))}
          </div>
        </div>
        <Commentary standing={standing} user={user} />
        <Scene
          parts={standing.scene}
          moves={isUsersTurn ? standing.moves : []}
          hasMoreMoves={isUsersTurn && standing.hasMoreMoves}
          marked={isHinted || reply !== null ? standing.moves[best?.index ?? -1] : undefined}
          onMove={make}
        />
        <div aria-live="polite">
          {isHinted && best && (
            <p class="note">
              With best play {prospect(standing.winner, user)}. A best move is{" "}
              <button type="button" class="chip" onClick={() => make(best.index ?? best.label)}>
                {best.label}
              </button>
            </p>
          )}
          {refusal && <p class="note limit">{refusal}</p>}
        </div>
        <MoveList standing={standing} isUsersTurn={isUsersTurn} onMove={make} />
      </>
    );
  };

  return (
    <>
      <JobView job={shownJob} doing="Searching">
        {show}
      </JobView>
      {shownJob.result === undefined && place.path.length > 0 && (
        <button type="button" onClick={() => follow([])}>
          Restart
        </button>
      )}
    </>
  );
}
