// Keyboard, mouse and touch.
import * as THREE from 'three';
import { byId, focusView } from './dom';

export interface Actions {
  use(pointer?: THREE.Vector2): void;
  jump(): void;
  chooseTool(index: number): void;
}

/** A press that strays further than this, in pixels, turns the camera and is no click. */
const SLOP = { mouse: 6, finger: 16 };
const RADIANS_A_PIXEL = 0.006;
const KEY_TURN_RATE = 2.2;
const STICK_DEAD_ZONE = 0.15;
const BUTTON_KEYS: Record<string, string> = { KeyR: 'reset', KeyT: 'tune' };

export class Controls {
  /** Where the mouse is over the view, from -1 to 1. */
  hover: THREE.Vector2 | undefined;
  readonly #keys = new Set<string>();
  readonly #stick = new THREE.Vector2();
  readonly #presses = new Map<
    number,
    { from: THREE.Vector2; at: THREE.Vector2; isDrag: boolean }
  >();
  #turn = new THREE.Vector2();
  #zoom = 1;

  constructor(
    private readonly view: HTMLElement,
    private readonly actions: Actions,
  ) {
    this.#listenToKeys();
    this.#listenToView();
    this.#listenToStick();
    byId('jump').addEventListener('pointerdown', () => actions.jump());
    byId('jump').addEventListener('click', ({ detail }) => detail === 0 && actions.jump());
  }

  /** To the right and forward, at most 1 long. */
  movement(): THREE.Vector2 {
    const x = this.#axis(['KeyA', 'ArrowLeft'], ['KeyD', 'ArrowRight']);
    const y = this.#axis(['KeyS', 'ArrowDown'], ['KeyW', 'ArrowUp']);
    return new THREE.Vector2(x, y).add(this.#stick).clampLength(0, 1);
  }

  /** How far the camera has been turned, in radians, and zoomed since the last call. */
  takeLook(seconds: number): { turn: THREE.Vector2; zoom: number } {
    const look = { turn: this.#turn, zoom: this.#zoom };
    look.turn.x += KEY_TURN_RATE * seconds * this.#axis(['KeyQ'], ['KeyE']);
    look.zoom *= Math.exp(seconds * this.#axis(['Equal'], ['Minus']));
    [this.#turn, this.#zoom] = [new THREE.Vector2(), 1];
    return look;
  }

  #axis(less: string[], more: string[]): number {
    const isDown = (codes: string[]) => Number(codes.some((code) => this.#keys.has(code)));
    return isDown(more) - isDown(less);
  }

  #listenToKeys(): void {
    addEventListener('keydown', (event) => {
      const { code, target } = event;
      const isIn = (selector: string) => target instanceof Element && target.closest(selector);
      const isControlsOwn =
        isIn('#panel, #level, select') ?? (/^(Space|Arrow)/.test(code) && isIn('button'));
      if (isControlsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
      if (code === 'Space' || code.startsWith('Arrow')) event.preventDefault();
      this.#keys.add(code);
      if (event.repeat) return;
      if (code === 'Space') this.actions.jump();
      if (code === 'KeyF') this.actions.use();
      if (code.startsWith('Digit')) this.actions.chooseTool(Number(code.at(-1)) - 1);
      if (BUTTON_KEYS[code]) byId(BUTTON_KEYS[code]).click();
    });
    addEventListener('keyup', ({ code }) => this.#keys.delete(code));
    addEventListener('blur', () => this.#keys.clear());
  }

  #listenToView(): void {
    const { view } = this;
    view.addEventListener('pointerdown', (event) => {
      view.setPointerCapture(event.pointerId);
      focusView();
      this.#presses.set(event.pointerId, {
        from: pixelOf(event),
        at: pixelOf(event),
        isDrag: false,
      });
    });
    view.addEventListener('pointermove', (event) => this.#drag(event));
    view.addEventListener('pointerup', (event) => {
      const isClick = this.#presses.get(event.pointerId)?.isDrag === false;
      if (isClick && event.button === 0) this.actions.use(within(view, event));
    });
    view.addEventListener('lostpointercapture', ({ pointerId }) => this.#presses.delete(pointerId));
    view.addEventListener('pointerleave', () => (this.hover = undefined));
    view.addEventListener('contextmenu', (event) => event.preventDefault());
    view.addEventListener('wheel', ({ deltaY }) => (this.#zoom *= Math.exp(0.001 * deltaY)), {
      passive: true,
    });
  }

  #drag(event: PointerEvent): void {
    if (event.pointerType === 'mouse') this.hover = within(this.view, event);
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const at = pixelOf(event);
    const other = [...this.#presses.values()].find((each) => each !== press);
    press.isDrag ||=
      at.distanceTo(press.from) > (event.pointerType === 'mouse' ? SLOP.mouse : SLOP.finger);
    if (other) {
      this.#zoom *= (press.at.distanceTo(other.at) + 1) / (at.distanceTo(other.at) + 1);
      press.isDrag = other.isDrag = true;
    } else if (press.isDrag) {
      this.#turn.addScaledVector(at.clone().sub(press.at), RADIANS_A_PIXEL);
    }
    press.at = at;
  }

  #listenToStick(): void {
    const stick = byId('stick');
    const lean = (to: THREE.Vector2) => {
      this.#stick
        .copy(to)
        .multiplyScalar(to.length() > STICK_DEAD_ZONE ? 1.4 : 0)
        .clampLength(0, 1);
      byId('knob').style.translate = `${65 * this.#stick.x}% ${-65 * this.#stick.y}%`;
    };
    stick.addEventListener('pointerdown', (event) => {
      stick.setPointerCapture(event.pointerId);
      lean(within(stick, event));
    });
    stick.addEventListener('pointermove', (event) => {
      if (stick.hasPointerCapture(event.pointerId)) lean(within(stick, event));
    });
    stick.addEventListener('lostpointercapture', () => lean(new THREE.Vector2()));
  }
}

const pixelOf = ({ clientX, clientY }: PointerEvent) => new THREE.Vector2(clientX, clientY);

/** From -1 to 1 across an element, with y up. */
function within(element: HTMLElement, { clientX, clientY }: PointerEvent): THREE.Vector2 {
  const { left, top, width, height } = element.getBoundingClientRect();
  return new THREE.Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
}
