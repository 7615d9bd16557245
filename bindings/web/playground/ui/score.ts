// What the holes have swallowed, and the clock and the standings of a timed round.
import type { Game } from '../game/game';
import { idOf } from '../game/thing';
import { byId, create, say, setText } from './dom';

const PLACES = ['first', 'second', 'third', 'fourth'];

/** Its own, and those that are still there to be swallowed: not what burnt or fell off the level. */
function progressOf(game: Game): string {
  const swallowed = game.hole?.id ? game.world.hole.getState(idOf(game.hole)).swallowed : 0;
  const left = game.present('props').length;
  return swallowed === 0
    ? ''
    : left > 0
      ? `Swallowed ${swallowed}, ${left} left`
      : 'You swallowed everything';
}

function showStandings(game: Game, timeLeft: number): void {
  const standings = game
    .present('holes')
    .map((hole) => ({ hole, ...game.world.hole.getState(idOf(hole)) }))
    .sort((a, b) => b.score - a.score);
  const board = byId('standings');
  while (board.children.length < standings.length) board.append(create('li'));
  for (const [i, { hole, score, closed }] of standings.entries()) {
    const row = board.children[i] as HTMLElement;
    setText(
      row,
      `${hole === game.hole ? 'You' : hole.name} ${Math.round(score)}${closed ? ' (swallowed)' : ''}`,
    );
    row.classList.toggle('own', hole === game.hole);
  }
  const seconds = Math.ceil(timeLeft);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  if (timeLeft === 0 && byId('score').textContent !== clock) {
    const place = standings.findIndex(({ hole }) => hole === game.hole);
    say(
      `Time! ${place < 0 ? 'You were swallowed' : `You came ${PLACES[place] ?? `number ${place + 1}`}`}. Reset plays again.`,
    );
  }
  setText(byId('score'), clock);
}

export function showScore(game: Game): void {
  const { timeLeft } = game;
  if (timeLeft === undefined) setText(byId('score'), progressOf(game));
  else showStandings(game, timeLeft);
}
