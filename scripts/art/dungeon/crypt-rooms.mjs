// The plans of the crypt's rooms. `+` is a doorway; furnish.mjs lists the other characters, and adds the walls.
export const ROOMS = {
  gatehouse: {
    tags: 'entrance',
    plan: `
    ++
  t ++ t
 A......A
 ...==...
+...==...+
+...@=...+
 ...==...
 U......B
    ++`,
  },
  nave: {
    tags: 'hall',
    floor: 'marble',
    plan: `
       ++
  b t  ++  t b
 ......==......
 ......==......
 ..P.P.==.P.P..
+......==......+
+......==......+
 ......==......
 ..P.P.==.P.P..
 ......==......
 i.....==.....i
       ++`,
  },
  tombs: {
    tags: 'hall',
    plan: `
          ++
  n t n   ++
 ............
 ............
 .T.T.T.T....+
+............+
+............
 ............
 ....T.T.T.T.
 U..........s
   ++`,
  },
  cistern: {
    tags: 'hall',
    floor: 'damp',
    plan: `
      ++
   t  ++  t
  "........"
 ............
 .~~~~..~~~~.
 .~~~~..~~~~.
+............+
+............+
 .~~~~..~~~~.
 .~~~~..~~~~.
 ............
  o........"
      ++`,
  },
  graveyard: {
    tags: 'hall',
    floor: 'earth',
    plan: `
   ++
   ++  t c
 ..........
 .....G.G..  t
 ..............
+..G.G.....G.G.
+..............
 ......F.......+
 .G.G..........+
 ..........G...
      ........x
         ++`,
  },
  rotunda: {
    tags: 'hall',
    plan: `
     ++
    t++t
   ......
  ........
 ..F....F..
+....~~....+
+....~~....+
 ..........
 ..A....A..
  ........
   ......
     ++`,
  },
  cloister: {
    tags: 'hall',
    floor: 'damp',
    plan: `
         ++
  t  n   ++
 ...........
 ...........
 ...#####...
+...#####...
+...n#t#n...
 ...........+
 ....i.i....+
 U........."
   ++`,
  },
  ossuary: {
    tags: 'chamber',
    floor: 'earth',
    plan: `
    ++
 ntn++ntn
 s......x
 .x......
+...F....+
+......s.+
 xs.....U
    ++`,
  },
  library: {
    tags: 'chamber',
    rugColor: '#2f4f86',
    plan: `
       ++
    t  ++
 HHH.H...H
 .........
+..=====..
+..=====..+
 ..=====..+
 .D-......
 i.......C
     ++`,
  },
  cells: {
    tags: 'chamber',
    plan: `
  ++
  ++ c t c
 .........
 ......%.s
+...o.....+
+.........+
 B.....%..
 BC...
    ++`,
  },
  passage: {
    tags: 'corridor',
    weight: 2,
    plan: `

   t
+.....+
+.....+`,
  },
  stair: {
    tags: 'corridor',
    weight: 2,
    plan: `
 ++
 ++
 ..
 .:
 ..
 ++`,
  },
  bend: {
    tags: 'corridor',
    plan: `

  t
 ....+
 ....+
 ..
 ..
 ++`,
  },
  elbow: {
    tags: 'corridor',
    plan: `
 ++
 ++
 .. t
 ....+
 s...+`,
  },
  hoard: {
    tags: 'vault',
    floor: 'marble',
    plan: `
   ++
 t ++ t
 $....U
+..*$..+
+.$....+
 U...$$
   ++`,
  },
  shrine: {
    tags: 'vault',
    floor: 'damp',
    plan: `

  t b t
 A.i*i.A
 .......
+.~~.~~.+
+.......+
 "......
    ++`,
  },
  sanctum: {
    tags: 'lair',
    floor: 'marble',
    rugColor: '#55307e',
    plan: `

    b t bb t b
   A.i..L-..i.A
  ..............
 ...F........F...
 .....======.....
 .P...==!===...P.
+.....======.....+
+.....======.....+
 .P.....==.....P.
 ...F...==...F...
  ......==......
   x....==...>.
        ++`,
  },
};
