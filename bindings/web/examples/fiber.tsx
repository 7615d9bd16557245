// Fire and a hole in React Three Fiber, with @react-three/rapier stepping the physics.
import { Canvas } from '@react-three/fiber';
import {
  CuboidCollider,
  Physics,
  RigidBody,
  useAfterPhysicsStep,
  useBeforePhysicsStep,
  useFilterContactPair,
  useRapier,
  type RapierRigidBody,
} from '@react-three/rapier';
import { init, rulePreset, World } from 'groundwork-mechanics';
import { RapierHost } from 'groundwork-mechanics/rapier/host';
import { FireMesh, HoleMesh, levelFromObject } from 'groundwork-mechanics/three';
import { useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three';

await init();
const ground = new THREE.Mesh(
  new THREE.BoxGeometry(20, 0.2, 14).translate(0, -0.1, 0),
  new THREE.MeshStandardMaterial({ color: 0x807466 }),
);
const world = new World(levelFromObject(ground));
world.setRules(rulePreset('dynamic'));
world.fire.ignite([-4, 0, 0], { rings: 3, duration: 60 });
const pit = world.hole.add([1, 0, 0], { radius: 1.3 });
world.hole.setVelocity(pit, [1, 0, 0]);
const [fireMesh, holeMesh] = [new FireMesh(world), new HoleMesh(world)];
holeMesh.cutOut(ground);

function Game() {
  const { rapier, world: physics } = useRapier();
  const holes = useRef<RapierHost>(null);
  const crate = useRef<RapierRigidBody>(null);
  const [isSwallowed, setSwallowed] = useState(false);

  useEffect(() => {
    holes.current = new RapierHost(rapier, physics, world.hole);
    if (crate.current) holes.current.add(crate.current);
    return () => holes.current?.dispose();
  }, [rapier, physics]);

  // One tick of the world for each step of the physics: both run at 60 Hz.
  useBeforePhysicsStep(() => {
    world.step();
    if (holes.current?.beforeStep().length) setSwallowed(true);
  });
  useFilterContactPair((...pair) => holes.current?.filterContactPair(...pair) ?? null);
  useAfterPhysicsStep(() => holes.current?.afterStep());

  return (
    <>
      <RigidBody type="fixed">
        <primitive object={ground} />
      </RigidBody>
      {!isSwallowed && (
        <RigidBody ref={crate} position={[3, 0.4, 0]} colliders={false}>
          <CuboidCollider args={[0.4, 0.4, 0.4]} />
          <mesh name="crate">
            <boxGeometry args={[0.8, 0.8, 0.8]} />
            <meshStandardMaterial color={0xcc8844} />
          </mesh>
        </RigidBody>
      )}
    </>
  );
}

const container = document.body.appendChild(document.createElement('div'));
container.style.height = '95vh';
createRoot(container).render(
  <Canvas camera={{ position: [0, 8, 12], fov: 45 }}>
    <color attach="background" args={[0x10141c]} />
    <hemisphereLight args={[0xbfd0ff, 0x554433]} />
    <directionalLight intensity={2} />
    <primitive object={fireMesh} />
    <primitive object={holeMesh} />
    <Physics>
      <Game />
    </Physics>
  </Canvas>,
);

export { fireMesh, pit, world };
