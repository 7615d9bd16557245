import { init, Level, World } from 'groundwork-mechanics';

await init();
const level = new Level({
  positions: [-20, 0, -20, 20, 0, -20, 20, 0, 20, -20, 0, 20],
  indices: [0, 2, 1, 0, 3, 2],
});
const world = new World(level);
const dummy = world.space.addTarget([2, 0.5, 0]);

world.fire.ignite([0, 0, 0], { pattern: 'spokes', rings: 4 });
world.advance(1);

for (const event of world.events()) {
  if (event.type === 'damage' && event.target === dummy) console.log(`burnt for ${event.amount}`);
}
console.log(`${world.fire.drawFlames().length} flames`);

world.dispose();
level.dispose();
