import type * as THREE from 'three';
import { Game } from './game/game';
import { Player } from './game/player';
import { TOOLS, type Tool } from './game/tools';
import { baseName, BUILTIN, Files } from './level/files';
import { setSunBearing } from './look/dusk';
import { DebugLines } from './look/marks';
import type { Renderer } from './look/renderer';
import { disposeTree } from './look/surfaces';
import { View } from './look/view';
import { loadArena, type Arena, type Findings, type Source } from './scene/arena';
import { DEFAULT_ADDRESS, readAddress, writeAddress, type Address } from './tuning/address';
import { Tuner } from './tuning/tuner';
import { tuned } from './tuning/tuning';
import { Controls, type Actions } from './ui/controls';
import { attempt, byId, create, reasonOf, say } from './ui/dom';
import { fillLevelForm, hasNews } from './ui/level-form';
import { showTool } from './ui/page';
import { Panel } from './ui/panel';
import { showScore } from './ui/score';
import { Signs } from './ui/signs';

/** A longer frame slows the game instead of asking for ever more ticks, in seconds. */
const LONGEST_FRAME = 0.1;
const NOTICE_SECONDS = 12;

/** One game, with all that draws and steers it. */
interface Round {
  game: Game;
  view: View;
  player: Player;
  signs: Signs;
}

/** What outlasts a game: the renderer, the controls and the tuning. */
export class Playground implements Actions {
  readonly tuner = new Tuner((tuning) => this.game.retune(tuned(this.game.arena.scene, tuning)));
  readonly debugLines = new DebugLines();
  readonly #controls: Controls;
  /** An old game goes once the new one is drawn, which so keeps its compiled shaders. */
  readonly #afterDraw: (() => void)[] = [];
  #round: Round | undefined;
  #panel: Panel | undefined;
  #tool: Tool = TOOLS.fire;
  #shippedScene = DEFAULT_ADDRESS.scene;
  #loading: AbortController | undefined;

  constructor(readonly renderer: Renderer) {
    this.#controls = new Controls(renderer.canvas, this);
    renderer.scene.add(this.debugLines);
    this.tuner.addEventListener('change', () => this.#writeAddress());
  }

  get game(): Game {
    if (!this.#round) throw new Error('no scene is loaded');
    return this.#round.game;
  }

  get player(): Player | undefined {
    return this.#round?.player;
  }

  use(pointer?: THREE.Vector2): void {
    attempt(() => this.player?.use(pointer));
  }

  jump(): void {
    this.player?.jump();
  }

  chooseTool(index: number): void {
    this.#tool = Object.values(TOOLS)[index] ?? this.#tool;
    this.#showTool();
  }

  restart(): void {
    this.#begin(this.game.arena);
    say('');
  }

  /** Takes the scene and the tuning from the page's address. A damaged one is reported and ignored. */
  async followAddress(): Promise<void> {
    let address: Address = { scene: this.#shippedScene, tuning: this.tuner.current };
    let fault: string | undefined;
    try {
      address = readAddress(location.hash);
    } catch (error) {
      fault = reasonOf(error);
    }
    if (!this.#round) this.tuner.adopt(address.tuning);
    else if (!fault) attempt(() => this.tuner.replace(address.tuning));
    if (!this.#round || address.scene !== this.#shippedScene) await this.openShipped(address.scene);
    this.#writeAddress();
    if (fault) say(`The address was ignored: ${fault}.`, NOTICE_SECONDS);
  }

  async openShipped(name: string): Promise<void> {
    if (!(await this.open({ files: new Files(), path: `${BUILTIN}${name}.json` }))) return;
    this.#shippedScene = name;
    this.#writeAddress();
  }

  /** Of files that came together it opens the scene, or else the level. The rest are for that to name. */
  async openFiles(dropped: File[]): Promise<void> {
    const named = (pattern: RegExp) => dropped.filter(({ name }) => pattern.test(name));
    const [scenes, levels] = [named(/\.json$/i), named(/\.(obj|glb|gltf|fbx)$/i)];
    const choices = scenes.length > 0 ? scenes : levels.length > 0 ? levels : dropped.slice(0, 1);
    if (choices.length > 1)
      return say(
        `Nothing was loaded: ${choices.map(({ name }) => name).join(' and ')} came together. Drop one, with the files that it names.`,
        NOTICE_SECONDS,
      );
    await this.open({ files: new Files(dropped), path: choices[0]?.name ?? '' });
  }

  /** The game goes on as it was unless the whole of the new one works. The last call wins. */
  async open(source: Source): Promise<boolean> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const name = baseName(source.path);
    const findings: Findings = { warnings: [], unused: [], hints: [] };
    const progress = (step: string) => signal.aborted || say(`${name}: ${step.toLowerCase()}…`);
    byId('progress').hidden = false;
    let arena: Arena | undefined;
    let message: string;
    try {
      arena = await loadArena(source, findings, { signal, progress });
      message = this.#beginTunedOrNot(arena);
    } catch (error) {
      arena?.dispose();
      arena = undefined;
      message = `${name} was not loaded: ${/^(is|has|needs|names|requires|seems) /.test(reasonOf(error)) ? 'it ' : ''}${reasonOf(error)}.`;
    }
    if (signal.aborted) return false;
    byId('progress').hidden = true;
    say(message, NOTICE_SECONDS);
    this.#showFindings(source, findings, arena ? undefined : message);
    this.#showSceneName();
    return arena !== undefined;
  }

  advance(frameSeconds: number): void {
    if (!this.#round) return;
    const { game, view, player } = this.#round;
    const seconds = Math.min(frameSeconds, LONGEST_FRAME);
    for (let ticks = game.world.accumulate(seconds); ticks > 0; ticks--) {
      player.steer();
      game.step();
    }
    view.pose(seconds);
    player.follow(seconds);
  }

  draw(): void {
    if (!this.#round) return;
    const { game, player, signs } = this.#round;
    showScore(game);
    this.debugLines.show(game.world);
    this.renderer.draw(player.orbit.focus);
    signs.show(this.renderer.camera);
    for (const dispose of this.#afterDraw.splice(0)) dispose();
  }

  /** Returns what is to be said if the tuning does not suit the scene. */
  #beginTunedOrNot(arena: Arena): string {
    try {
      this.#begin(arena);
      return '';
    } catch (error) {
      this.#begin(arena, {});
      this.tuner.replace({});
      return `The tuning was set aside: ${reasonOf(error)}.`;
    }
  }

  #begin(arena: Arena, tuning = this.tuner.current): void {
    const old = this.#round;
    const game = new Game(arena, tuned(arena.scene, tuning));
    const view = new View(game);
    const player = new Player(game, view, this.renderer.camera, this.#controls);
    game.listener = {
      changed: (thing) => {
        view.show(thing);
        if (thing === game.hero) this.#panel?.refresh();
      },
      skipped: (reason) => say(`${reason}.`, 6),
    };
    this.#round = { game, view, player, signs: new Signs(game) };
    this.renderer.scene.add(view.add(player));
    setSunBearing(game.scene.look?.sun_bearing);
    byId('standings').replaceChildren();
    this.#showTool();
    (this.#panel ??= new Panel(this)).refresh();
    this.advance(0);
    if (!old) return;
    old.view.removeFromParent();
    this.#afterDraw.push(() => {
      disposeTree(old.player);
      old.view.dispose();
      old.game.dispose();
      if (arena !== old.game.arena) old.game.arena.dispose();
    });
  }

  #showTool(): void {
    const { player } = this;
    if (player) player.tool = this.#tool;
    showTool(player?.tool ?? this.#tool, this.#round?.game.timeLeft !== undefined);
  }

  /** A level that failed keeps the form only if another scale or axis might mend it. */
  #showFindings(source: Source, findings: Findings, failure?: string): void {
    const isMendable = findings.doubts !== undefined || /give its scale/.test(failure ?? '');
    if (failure && !isMendable) return;
    fillLevelForm(source, findings, (fixed) => void this.open(fixed));
    byId('level').hidden = source.path.startsWith(BUILTIN) || !(failure ?? hasNews(findings));
  }

  #showSceneName(): void {
    const path = this.#round?.game.arena.source.path ?? BUILTIN;
    const scenes = byId<HTMLSelectElement>('scenes');
    scenes.querySelector('option[disabled]')?.remove();
    if (path.startsWith(BUILTIN)) scenes.value = baseName(path).replace('.json', '');
    else scenes.append(create('option', { disabled: true, selected: true }, path));
  }

  #writeAddress(): void {
    writeAddress({ scene: this.#shippedScene, tuning: this.tuner.current });
  }
}
