// A tile of level streams in, catches fire, streams out under a saved game, and comes back burnt.
import { GrassLayout, init, Level, rulePreset, Stops, Systems, World } from 'groundwork-mechanics';

await init();
const world = new World(null, { systems: Systems.fire | Systems.grass });
world.setRules(rulePreset('dynamic'));

const key = 0x0003_0007n;
const bounds = { min: [-10, -1, -10], max: [10, 3, 10] };
const ground = new Level({
  positions: [-10, 0, -10, 10, 0, -10, 10, 0, 10, -10, 0, 10],
  indices: [0, 2, 1, 0, 3, 2],
});
world.space.addTile(key, ground);
const meadow = new GrassLayout(world.space, bounds, { density: 8 });
world.grass.addTile(key, meadow);

const crate = { kind: 'body', id: world.space.addBody([2, 0.5, 0]) } as const;
world.space.setThingStops(crate, Stops.bottles | Stops.walkers);
world.space.setThingUserData(crate, 42);
world.setFuel(crate, { duration: 3 });

world.fire.pour([1, 0.5, 0], { liquid: 'oil', radius: 2 });
world.fire.ignite([0, 0, 0], { rings: 1 });
world.advance(6);
for (const event of world.events()) {
  if (event.type === 'burntOut') {
    console.log(`entity ${world.space.getThingUserData(event.thing)} burnt out`);
  }
}

const saved = world.saveGame(bounds);
world.grass.removeTile(key);
world.space.removeTile(key);

world.space.addTile(key, ground);
world.grass.addTile(key, meadow);
world.loadGame(saved);
console.log(`the grass is ${Math.round(100 * world.grass.sampleAt([0, 0, 0], 1).burnt)}% burnt`);

world.grass.removeTile(key);
world.space.removeTile(key);
world.grass.releaseLayout(meadow);
world.space.releaseShape(ground);
meadow.dispose();
ground.dispose();
