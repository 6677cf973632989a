// A portal to a recipe of its own, or to further floors of this one, with the keys and abilities that either has.
import { ASSEMBLED, BY_DOORS } from './rooms.js';

/** The locks that links and side ways name, and that no pattern has of its own. */
const locksOf = ({ layout: { patterns, ...layout } }) => [
  ...new Set([...JSON.stringify(layout).matchAll(/"lock":"(\w+)"/g)].map(([, name]) => name)),
];

const areasOf = ({ layout }) =>
  layout.sections?.map(({ id }) => id) ?? layout.sites?.map(({ id }) => id) ?? Object.keys(layout.rooms ?? {});

/** Takes the ability's gift out of a recipe, so that it must come from the other. */
function dropGift(recipe) {
  const giver = (recipe.layout.sections ?? Object.values(recipe.layout.rooms)).find(({ gives }) => gives);
  delete giver.gives;
  return giver;
}

function otherRecipe({ random, recipe, another }, leftOut) {
  for (;;) {
    const other = another(random.pick(recipe.abilities ? ASSEMBLED : [...BY_DOORS, 'terrain']), random.word(), leftOut);
    if (!recipe.abilities || other.recipe.abilities) return other;
  }
}

export const PORTALS = {
  portals: {
    chance: 0.2,
    layouts: [...BY_DOORS, 'tiles', 'terrain'],
    add(draft) {
      const { random, recipe } = draft;
      const areas = areasOf(recipe);
      const portal = { in: areas.length && random.chance(0.6) ? random.pick(areas) : undefined };
      recipe.portals = { down: portal };
      if (BY_DOORS.includes(recipe.layout.kind) && random.chance(0.25)) {
        recipe.options = { ...recipe.options, storey: [1, 2, 3] };
        return void Object.assign(portal, { floors: 'storey', align: random.chance(0.5) });
      }
      const behind = (draft.behind = otherRecipe(draft, ['portals', 'inside']));
      const other = behind.recipe;
      portal.to = 'behind/level.yaml';
      portal.align =
        recipe.view === other.view && recipe.unit === other.unit && !other.layout.sites && random.chance(0.5);
      const fetch = locksOf(recipe).filter(() => random.chance(0.5));
      const carry = locksOf(other).filter((lock) => !fetch.includes(lock));
      if (recipe.abilities && random.chance(0.5)) {
        carry.push('hammer');
        const file = JSON.parse(behind.files['level.yaml']);
        dropGift(file);
        behind.files['level.yaml'] = JSON.stringify(file);
      } else if (recipe.abilities) {
        const giver = dropGift(recipe);
        portal.in = giver.id ?? areas[0];
        fetch.push('hammer');
      }
      // What is fetched must come before its lock.
      if (fetch.length && !recipe.abilities) portal.in = areas[0];
      Object.assign(portal, { carry, fetch });
    },
  },
};
