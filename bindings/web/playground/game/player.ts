// Turns the controls into what the character, the hole and the camera do.
import * as THREE from 'three';
import { Ring } from '../look/marks';
import type { View } from '../look/view';
import type { Controls } from '../ui/controls';
import { OrbitCamera } from './camera';
import type { Game } from './game';
import { idOf, type Thing } from './thing';
import { TOOLS, type Aim, type Tool } from './tools';

/** In metres a second, for a figure of the usual height. A hole gains half its radius. */
const RUN_SPEED = 6;
const HOLE_SPEED = 4.2;
const USUAL_HEIGHT = 1.8;
/** With no pointer, lightning takes a thing this far off the way that the figure faces, in radians. */
const AIM_ASSIST = 0.45;
const UP = THREE.Object3D.DEFAULT_UP;

export class Player extends THREE.Group {
  readonly orbit: OrbitCamera;
  #tool: Tool = TOOLS.fire;
  #holeGoal: THREE.Vector3 | undefined;
  #size = 1;
  readonly #aimRing = new Ring();
  readonly #landingRing = new Ring();

  constructor(
    private readonly game: Game,
    private readonly view: View,
    private readonly camera: THREE.PerspectiveCamera,
    private readonly controls: Controls,
  ) {
    super();
    this.orbit = new OrbitCamera(game, camera);
    this.add(this.#aimRing, this.#landingRing);
  }

  get tool(): Tool {
    return this.game.hero ? this.#tool : TOOLS.hole;
  }

  set tool(tool: Tool) {
    this.#tool = tool;
  }

  /** Uses the tool where the pointer is, or with none straight ahead. */
  use(pointer?: THREE.Vector2): void {
    const { game, tool } = this;
    const aim = pointer ? this.aimAt(pointer) : this.#aimAhead();
    if (!aim) return;
    if (!tool.use) this.#holeGoal = aim.position;
    if (!tool.use || !game.hero?.id) return;
    const toward = aim.position.clone().sub(game.hero.position).setY(0);
    if (toward.length() > 0.1) game.world.jump.setFacing(idOf(game.hero), toward);
    tool.use(game, game.hero, aim);
  }

  jump(): void {
    const { world, hero } = this.game;
    if (hero?.id) world.jump.jump(idOf(hero));
  }

  /** Before each tick. */
  steer(): void {
    const { world, hero, hole } = this.game;
    const { x, y } = this.controls.movement();
    const way = new THREE.Vector3(x, 0, -y).applyAxisAngle(UP, this.orbit.orbit.theta);
    const drivesHole = this.tool === TOOLS.hole;
    const isMoving = way.lengthSq() > 0;
    if (drivesHole && isMoving) this.#holeGoal = undefined;
    if (hole?.id) {
      const toGoal = this.#holeGoal?.clone().sub(hole.position).setY(0).clampLength(0, 1);
      const speed = HOLE_SPEED + world.hole.getState(idOf(hole)).radius / 2;
      world.hole.setVelocity(
        idOf(hole),
        (toGoal ?? way.clone().multiplyScalar(Number(drivesHole))).multiplyScalar(speed),
      );
    }
    if (!hero?.id) return;
    const pace = (RUN_SPEED * world.jump.getState(idOf(hero)).height) / USUAL_HEIGHT;
    world.jump.setVelocity(idOf(hero), way.clone().multiplyScalar(drivesHole ? 0 : pace));
    if (!drivesHole && isMoving) world.jump.setFacing(idOf(hero), way);
  }

  /** Before each frame. */
  follow(seconds: number): void {
    const { world } = this.game;
    const { turn, zoom } = this.controls.takeLook(seconds);
    this.orbit.turn(turn, zoom);
    const subject = this.#subject();
    if (!subject) return;
    if (subject.id)
      this.#size =
        subject.kind === 'holes'
          ? 0.8 + world.hole.getState(idOf(subject)).radius / 4
          : world.jump.getState(idOf(subject)).height / USUAL_HEIGHT;
    const eyes = subject.before.position.clone().lerp(subject.position, world.alpha);
    eyes.y =
      Math.max(eyes.y, this.#floorUnder(eyes)) +
      (subject.kind === 'holes' ? 0.6 : 1.4 * this.#size);
    this.orbit.follow(subject, eyes, this.#size, seconds);
    this.#showRings();
  }

  /** What is drawn at a point of the view. */
  aimAt(pointer: THREE.Vector2): Aim | undefined {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(pointer, this.camera);
    return this.view.pick(caster.ray, this.camera.far);
  }

  #subject(): Thing | undefined {
    const { hero, hole } = this.game;
    return this.tool === TOOLS.hole ? (hole ?? hero) : hero;
  }

  /** The camera stays above the ground while its subject falls down a hole. */
  #floorUnder(point: THREE.Vector3): number {
    const { hole } = this.game.world;
    const opening = this.game
      .present('holes')
      .map((each) => hole.getState(idOf(each)))
      .find(
        ({ position, radius }) =>
          point.clone().sub(position).setY(0).length() < radius && position.y - point.y < 12,
      );
    return opening?.position.y ?? -Infinity;
  }

  #showRings(): void {
    const { world, hero } = this.game;
    const aim = this.controls.hover && this.aimAt(this.controls.hover);
    this.#aimRing.show(this.tool.color, aim?.position, aim?.normal);
    if (!hero?.id) return this.#landingRing.show('#ffffff');
    const state = world.jump.getState(idOf(hero));
    const plan =
      this.tool === TOOLS.jump && !state.airborne ? world.jump.preview(idOf(hero)) : undefined;
    const planned = plan?.outcome === 'refused' ? undefined : plan?.arc.to;
    this.#landingRing.show('#ffffff', state.airborne ? state.arc.to : planned);
  }

  /** What stands ahead, or else the ground there. */
  #aimAhead(): Aim | undefined {
    const { world, hero } = this.game;
    if (!hero?.id) return undefined;
    const { position, facing, height } = world.jump.getState(idOf(hero));
    const ahead = new THREE.Ray(
      new THREE.Vector3(0, 0.55 * height, 0).add(position),
      new THREE.Vector3().copy(facing),
    );
    const reach = (this.tool.reach * height) / USUAL_HEIGHT;
    const end = ahead.at(reach, new THREE.Vector3());
    return (
      (this.tool === TOOLS.lightning ? this.#assistedAim(ahead, 1.5 * reach) : undefined) ??
      this.view.pick(ahead, reach) ??
      this.view.pick(new THREE.Ray(end, UP.clone().negate()), this.camera.far) ?? {
        position: end,
        normal: UP,
      }
    );
  }

  #assistedAim({ origin, direction }: THREE.Ray, reach: number): Aim | undefined {
    const wayTo = ({ position }: Thing) => position.clone().sub(origin);
    const [thing] = [...this.game.present('targets'), ...this.game.present('characters')]
      .filter(
        (each) =>
          each !== this.game.hero &&
          wayTo(each).length() < reach &&
          wayTo(each).setY(0).angleTo(direction) < AIM_ASSIST,
      )
      .sort((a, b) => wayTo(a).length() - wayTo(b).length());
    return thing && { position: thing.position.clone(), normal: UP, thing };
  }
}
