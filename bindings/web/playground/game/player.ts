// Turns the controls into what the character, the hole and the camera do.
import * as THREE from 'three';
import { Ring } from '../look/marks';
import type { Controls } from '../ui/controls';
import type { Game } from './game';
import { TOOLS, type Aim, type Tool } from './tools';

const RUN_SPEED = 6;
const HOLE_SPEED = 4.5;
const PICK_DISTANCE = 120;
const CAMERA_RADIUS = 0.3;
const UP = THREE.Object3D.DEFAULT_UP;

export class Player extends THREE.Group {
  tool: Tool = TOOLS.fire;
  holeGoal?: THREE.Vector3;
  /** What the camera looks at. */
  readonly focus: THREE.Vector3;
  /** Of the camera about the focus. */
  readonly orbit: THREE.Spherical;
  readonly #aimRing = new Ring();
  readonly #landingRing = new Ring();
  #distance = Infinity;

  constructor(
    private readonly game: Game,
    private readonly camera: THREE.PerspectiveCamera,
    private readonly controls: Controls,
  ) {
    super();
    this.orbit = new THREE.Spherical(10, game.arena.layout.tilt, game.arena.layout.yaw);
    this.focus = this.#subject();
    this.add(this.#aimRing, this.#landingRing);
  }

  /** Uses the tool where the pointer is, or with none straight ahead. */
  use(pointer?: THREE.Vector2): void {
    const aim = pointer ? this.#aimAt(pointer) : this.#aimAhead();
    if (aim) this.tool.use(this.game, aim, this);
  }

  jump(): void {
    this.game.world.jump.jump(this.game.hero);
  }

  /** Before each tick. */
  steer(): void {
    const { world, hero, hole } = this.game;
    const { x, y } = this.controls.movement();
    const way = new THREE.Vector3(x, 0, -y).applyAxisAngle(UP, this.orbit.theta);
    const drivesHole = this.tool === TOOLS.hole;
    const isMoving = way.lengthSq() > 0;
    if (drivesHole && isMoving) delete this.holeGoal;

    const toGoal = this.holeGoal
      ?.clone()
      .sub(world.hole.getState(hole).position)
      .setY(0)
      .clampLength(0, 1);
    const holeWay = toGoal ?? way.clone().multiplyScalar(Number(drivesHole));
    world.hole.setVelocity(hole, holeWay.multiplyScalar(HOLE_SPEED));
    world.jump.setVelocity(hero, way.clone().multiplyScalar(drivesHole ? 0 : RUN_SPEED));
    if (!drivesHole && isMoving) world.jump.setFacing(hero, way);
  }

  /** Before each frame. */
  follow(seconds: number): void {
    const { orbit, focus, camera } = this;
    const { turn, zoom } = this.controls.takeLook(seconds);
    orbit.theta -= turn.x;
    orbit.phi = THREE.MathUtils.clamp(orbit.phi - turn.y, 0.25, 1.62);
    orbit.radius = THREE.MathUtils.clamp(orbit.radius * zoom, 3, 45);
    const subject = this.#subject();
    focus.lerp(subject, 1 - Math.exp(-9 * seconds));

    // The camera ducks in front of a wall at once, and eases back out.
    const back = new THREE.Vector3().setFromSpherical(orbit);
    const wall = this.game.world.space.sweep(
      { a: subject, b: subject, radius: CAMERA_RADIUS },
      back,
    );
    const room = Math.max(wall?.distance ?? orbit.radius, 1);
    this.#distance = Math.min(
      room,
      THREE.MathUtils.damp(Math.min(this.#distance, room), room, 3, seconds),
    );
    camera.position.copy(focus).add(back.setLength(this.#distance));
    camera.lookAt(focus);
    camera.updateMatrixWorld();
    this.#showRings();
  }

  #subject(): THREE.Vector3 {
    const { world, hero, hole } = this.game;
    const { position } =
      this.tool === TOOLS.hole ? world.hole.getState(hole) : world.jump.getState(hero, world.alpha);
    return new THREE.Vector3(0, this.tool === TOOLS.hole ? 1 : 2, 0).add(position);
  }

  #showRings(): void {
    const { world, hero } = this.game;
    const aim = this.controls.hover && this.#aimAt(this.controls.hover);
    this.#aimRing.show(this.tool.color, aim?.position, aim?.normal);
    const state = world.jump.getState(hero);
    const plan = this.tool === TOOLS.jump && !state.airborne ? world.jump.preview(hero) : undefined;
    const planned = plan?.outcome === 'refused' ? undefined : plan?.arc.to;
    this.#landingRing.show('#ffffff', state.airborne ? state.arc.to : planned);
  }

  #aimAt(pointer: THREE.Vector2): Aim | undefined {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(pointer, this.camera);
    return this.game.props.pick(caster.ray, PICK_DISTANCE);
  }

  /** What stands ahead, or else the ground there. */
  #aimAhead(): Aim {
    const { world, hero, props } = this.game;
    const { position, facing } = world.jump.getState(hero);
    const ahead = new THREE.Ray(
      new THREE.Vector3(0, 1, 0).add(position),
      new THREE.Vector3().copy(facing),
    );
    const end = ahead.at(this.tool.reach, new THREE.Vector3());
    const down = new THREE.Ray(end, UP.clone().negate());
    return (
      props.pick(ahead, this.tool.reach) ??
      props.pick(down, PICK_DISTANCE) ?? { position: end, normal: UP }
    );
  }
}
