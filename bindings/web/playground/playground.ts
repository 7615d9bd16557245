import { GroundworkError } from 'groundwork';
import type * as THREE from 'three';
import { fileArena, type Arena } from './game/arena';
import { Game } from './game/game';
import { Player } from './game/player';
import { startingSettings } from './game/settings';
import { TOOLS } from './game/tools';
import { DebugLines } from './look/marks';
import type { Stage } from './look/stage';
import { disposeTree } from './look/surfaces';
import { Controls, type Actions } from './ui/controls';
import { byId, reasonOf, say } from './ui/dom';
import { showTool } from './ui/page';

/** A longer frame slows the game instead of asking for ever more ticks, in seconds. */
const LONGEST_FRAME = 0.1;

function disposeArena({ model, level, navmesh }: Arena): void {
  disposeTree(model);
  level.dispose();
  navmesh.dispose();
}

/** What outlasts a game: the stage, the controls and the settings. */
export class Playground implements Actions {
  readonly settings = startingSettings();
  readonly debugLines = new DebugLines();
  readonly #controls: Controls;
  /** An old game goes once the new one is drawn, which so keeps its compiled shaders. */
  readonly #afterDraw: (() => void)[] = [];
  game: Game;
  player: Player;

  constructor(
    readonly stage: Stage,
    arena: Arena,
  ) {
    this.#controls = new Controls(stage.canvas, this);
    [this.game, this.player] = this.#begin(arena);
    stage.scene.add(this.debugLines);
  }

  use(pointer?: THREE.Vector2): void {
    try {
      this.player.use(pointer);
    } catch (error) {
      if (!(error instanceof GroundworkError)) throw error;
      say(error.message, 4);
    }
  }

  jump(): void {
    this.player.jump();
  }

  chooseTool(index: number): void {
    this.player.tool = Object.values(TOOLS)[index] ?? this.player.tool;
    showTool(this.player.tool);
  }

  restart(arena = this.game.arena): void {
    const { game, player } = this;
    [this.game, this.player] = this.#begin(arena);
    this.player.tool = player.tool;
    game.removeFromParent();
    this.#afterDraw.push(() => {
      disposeTree(player);
      game.dispose();
      if (arena !== game.arena) disposeArena(game.arena);
    });
  }

  /** The game goes on as it was unless the whole of the new level works. */
  async open(file: File): Promise<void> {
    say(`Loading ${file.name}…`);
    let arena: Arena | undefined;
    try {
      arena = await fileArena(file);
      this.restart(arena);
      say('');
    } catch (error) {
      if (arena) disposeArena(arena);
      say(`${file.name} was not loaded: ${reasonOf(error)}`, 10);
    }
  }

  advance(frameSeconds: number): void {
    const { game, player } = this;
    const seconds = Math.min(frameSeconds, LONGEST_FRAME);
    for (let ticks = game.world.accumulate(seconds); ticks > 0; ticks--) {
      player.steer();
      game.step();
    }
    game.pose(seconds);
    player.follow(seconds);
  }

  draw(): void {
    const { world, hole, arena } = this.game;
    const { swallowed } = world.hole.getState(hole);
    const score = swallowed > 0 ? ` · swallowed ${swallowed} of ${arena.layout.props.length}` : '';
    if (byId('score').textContent !== score) byId('score').textContent = score;
    this.debugLines.show(world);
    this.stage.draw(this.player.focus);
    for (const dispose of this.#afterDraw.splice(0)) dispose();
  }

  #begin(arena: Arena): [Game, Player] {
    const game = new Game(arena, this.settings);
    const player = new Player(game, this.stage.camera, this.#controls);
    this.stage.scene.add(game.add(player));
    byId('level-name').textContent = arena.name;
    return [game, player];
  }
}
