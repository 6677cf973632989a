// The floors of the temple's rooms, without their walls. Each fills whole screens, and has a door in the middle of each
// screen's edge unless `doors` names the sides. temple.mjs and furnish.mjs list the characters.
const room = (tags, floor, plan, more) => ({ tags, floor, plan: plan.trim().split(/\s+/), ...more });
const causeway = (doors, plan) => room('causeway', 'moss', plan, { doors });

export const ROOMS = {
  porch: room(
    'entrance',
    'sand',
    `w.......w
     .I.....I.
     ...===...
     ...=@=...
     ...===...
     .I.....I.
     w.......w`,
  ),
  blocks: room(
    'chamber',
    'sand',
    `.........
     .kk...kk.
     .k.....k.
     ....*....
     .k.....k.
     .kk...kk.
     .........`,
  ),
  basins: room(
    'chamber',
    'moss',
    `~~~...~~~
     ~~~...~~~
     .........
     ....*....
     .........
     ~~~...~~~
     ~~~...~~~`,
  ),
  well: room(
    'chamber',
    'clay',
    `U.......U
     .*.......
     ...vvv...
     ...vvv...
     ...vvv...
     .........
     UU......U`,
  ),
  idols: room(
    'chamber',
    'sand',
    `w.......U
     ..I...I..
     .........
     ....*....
     .........
     ..I...I..
     :.......w`,
  ),
  garden: room(
    'chamber',
    'moss',
    `ww.....ww
     w.....*.w
     ..~~~~...
     ..~~~~~..
     ....~~~..
     w........
     www....ww`,
  ),
  diamond: room(
    'chamber',
    'clay',
    `F.......F
     .........
     ...k.k...
     ..k.*.k..
     ...k.k...
     .........
     F.......F`,
  ),
  ledges: room(
    'chamber',
    'sand',
    `vvv....vv
     vvv.....v
     vv.......
     .....*...
     .......vv
     v.....vvv
     vv....vvv`,
  ),
  ruin: room(
    'chamber',
    'moss',
    `kk:....wk
     k.....:..
     ..:k.....
     .....*...
     .w....k..
     .....:k.:
     U:.....kk`,
  ),
  shrine: room(
    'shrine',
    'blue',
    `~~.....~~
     ~.F...F.~
     ...===...
     ...=*=...
     ...===...
     ~.F...F.~
     ~~.....~~`,
  ),
  treasury: room(
    'shrine',
    'blue',
    `U$.....$U
     $.I...I.$
     ...O.....
     ..*.*.*..
     .........
     $.F...F.$
     UU$...$UU`,
  ),
  spikes: room(
    'trial',
    'red',
    `^^^...^^^
     ^x.....^^
     ...^.^...
     ....*....
     ...^.^...
     ^^.....s^
     ^^^...^^^`,
  ),
  chasm: room(
    'trial',
    'red',
    `vvv...vvvvvvvvvv...vvv
     vv....^..vvvv..^....vv
     .....x...........s....
     .......^..F*...^......
     ..s................x..
     vv....^..vvvv..^....vv
     vvv...vvvvvvvvvv...vvv`,
  ),
  canal: room(
    'hall',
    'sand',
    `w......I......I......w
     ......................
     ..~~~~~~~....~~~~~~~..
     ..~~~~~~~.*..~~~~~~~..
     ..~~~~~~~....~~~~~~~..
     ......................
     w......I......I......w`,
  ),
  nave: room(
    'hall',
    'clay',
    `U.......U
     .........
     .I.===.I.
     ...===...
     ...===...
     .k.===.k.
     ...===...
     ...===...
     .F.=*=.F.
     ...===...
     ...===...
     ...===...
     .k.===.k.
     ...===...
     ...===...
     .I.===.I.
     .........
     w.......w`,
  ),
  court: room(
    'court',
    'sand',
    `ww..................ww
     w....................w
     ..I................I..
     ......................
     ....~~~~~....~~~~~....
     ....~~~~~....~~~~~....
     ....~~F........F~~....
     ....~~...O......~~....
     w.........*..........w
     w....................w
     ....~~..........~~....
     ....~~F........F~~....
     ....~~~~~....~~~~~....
     ....~~~~~....~~~~~....
     ......................
     ..I................I..
     w....................w
     ww..................ww`,
  ),
  sanctum: room(
    'sanctum',
    'blue',
    `vvv....I......I....vvv
     vv.......F..F.......vv
     .........O............
     .....*....!.....>.....
     ......................
     vv.......F..F.......vv
     vvv....I......I....vvv`,
  ),
  bridge: causeway(
    'we',
    `~~~~~~~~~
     ~~~~~~~~~
     ~~~~~~~~~
     .........
     ~~~~~~~~~
     ~~~~~~~~~
     ~~~~~~~~~`,
  ),
  span: causeway(
    'ns',
    `vvvv.vvvv
     vvvv.vvvv
     vvv...vvv
     vvv...vvv
     vvv...vvv
     vvvv.vvvv
     vvvv.vvvv`,
  ),
  'upper-bend': causeway(
    'ne',
    `~~~~.~~~~
     ~~~~.~~~~
     ~~~I..~~~
     ~~~......
     ~~~w..~~~
     ~~~~~~~~~
     ~~~~~~~~~`,
  ),
  'lower-bend': causeway(
    'se',
    `vvvvvvvvv
     vvvvvvvvv
     vvvF..vvv
     vvv......
     vvv...vvv
     vvvv.vvvv
     vvvv.vvvv`,
  ),
};
