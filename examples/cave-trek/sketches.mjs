// Each chunk as a sketch, in metres. draw-chunks.mjs turns these into the SVG files in chunks/.
//
// `air` goes clockwise round the cave. L, R, U and D are doors in the left, right, upper and lower side of a base square,
// counted from 0, and a `w` makes one wide; x,y is a point that the wall passes through.
// `rocks` are x,y,radius,radius. `planks` and `spikes` are x,y,length, and `ladders` x,y,height.
// A door in a floor or a ceiling gets a plank of its own. The `light` hangs in the middle, unless it is given.

// prettier-ignore
export const SKETCHES = {
  mini: {
    tunnel:    { squares: [1, 1], air: 'L0 5,1.1 R0 5,8.8' },
    hump:      { squares: [1, 1], air: 'L0 3,1 7,1.2 R0 7,7.3 5,6.6 3,7.3' },
    squeeze:   { squares: [1, 1], air: 'L0 3,2.8 5,4.6 7,2.9 R0 5,8.4', light: [5, 6.4] },
    grotto:    { squares: [1, 1], air: 'L0 3,0.8 7,0.7 R0 7,9 3,9.1' },
    thorns:    { squares: [1, 1], air: 'L0 5,0.8 R0 7,8.2 6.2,9.5 3.8,9.5 3,8.2', spikes: '4,9,2' },
    lip:       { squares: [1, 1], air: 'L0 4,1.2 7.6,2.4 9,6 D0' },
    chute:     { squares: [1, 1], air: 'L0 4.5,2.4 7.4,4 8.6,7 D0' },
    landing:   { squares: [1, 1], air: 'U0 R0 6,8.6 2.6,8 1,4.6', planks: '2,5,3' },
    elbow:     { squares: [1, 1], air: 'U0 R0 6.5,7.6 4.2,5.6 1.6,4.8 1.2,2.6' },
    shaft:     { squares: [1, 1], air: 'U0 9,4 8.7,7 D0 1,6.4 1.4,3', planks: '1,6,3 6,4,3' },
    well:      { squares: [1, 1], air: 'U0 8.2,3.5 9,6.6 D0 1.6,7 1,3.6', ladders: '6,2,7' },
    trapdoor:  { squares: [1, 1], air: 'L0 5,1 R0 D0' },
    skylight:  { squares: [1, 1], air: 'L0 U0 R0 5,8', planks: '4,5,3' },
    gallery:   { squares: [1, 1], air: 'U0 R0 D0 1.3,7 0.9,4', planks: '1,6,3 6,4,2' },
    crossing:  { squares: [1, 1], air: 'L0 U0 R0 D0', planks: '3,6,2 6,4,2' },
  },
  connector: {
    gullet:    { squares: [2, 1], air: 'L0 5,1 9,3.4 13,1 17,1.4 R0 15,9 10,7.8 5,9' },
    ridge:     { squares: [2, 1], air: 'L0 6,0.8 14,0.8 R0 16,7.8 12,5.8 8.5,5.6 4,7.8' },
    teeth:     { squares: [2, 1], air: 'L0 4,1 6,3 8,0.9 12,0.9 14,3.2 16,1 R0 15,8.2 12.4,8.2 11.4,9.5 8.6,9.5 7.6,8.2 4,8.4', spikes: '9,9,2' },
    slide:     { squares: [2, 2], air: 'L0 5,1.6 11,5 15,9.6 R1 16,17.6 11,14.2 6,10.4 3,8.4' },
    stairs:    { squares: [2, 2], air: 'L0 6,1 12,2.6 16,8 R1 16,18 14,17.6 13,15.8 10.4,15.4 9.4,13.2 6.8,12.8 5.8,10.6 3.6,10.2 2.6,8.3' },
    ramp:      { squares: [3, 2], air: 'L0 7,1.2 14,4.6 20,6 25,10.6 R1 24,18.2 18,14.6 12,13 6,9.4' },
    chimney:   { squares: [1, 2], air: 'L0 5,1 8.6,3 9,9 R1 5,18.6 1.6,17.4 1.2,13 2.6,10', planks: '6,10,3 2,13,3 5,16,2' },
    hairpin:   { squares: [1, 2], air: 'L0 5,1 8.8,4 9.2,11 8.4,17 5,18.6 L1 2.6,11.4 3.6,9.8 2.6,8.3', planks: '6,10,3 7,13,2 5,16,3' },
    flue:      { squares: [1, 2], air: 'U0 9,5 7.4,10 9,15 D0 1,14 1.8,9 1,4', ladders: '3,2,17' },
    sinkhole:  { squares: [2, 1], air: 'L0 6,1 12,1.4 17,2.6 19,6 D1 10.6,8 5,8.6' },
    vent:      { squares: [2, 1], air: 'U0 10.6,2.4 15,1.2 R0 14,8.8 8,7.6 3,6.6 1.2,3.6', planks: '4,5,3' },
    fork:      { squares: [2, 2], air: 'L0 6,1 14,1.2 R0 16.6,8.3 15.4,9.8 16.8,11.6 R1 13,18.8 7,17.6 3.6,14 3.6,10 2.6,8.3', rocks: '9.6,8.8,2.6,1.2', planks: '4,11,3 8,13,3 11,16,3', light: [12, 12] },
    mouth:     { squares: [1, 1], air: 'L0 5,1.2 R0w 5,8.6' },
    funnel:    { squares: [2, 1], air: 'L0 6,2.6 12,1 R0w 14,8.8 7,7.6' },
  },
  hall: {
    dome:      { squares: [2, 2], air: 'L1 2.6,9 5,3.6 10,1.4 15,3.4 17.6,9 R1 14,18.9 10,17.6 6,18.9' },
    vault:     { squares: [3, 1], air: 'L0 5,0.8 15,0.7 25,0.8 R0 24,9.2 19,9 15,7.4 11,9 6,9.2' },
    pillars:   { squares: [3, 2], air: 'L1 3,8 7,3 12,5.6 15,2 21,2.4 26,6 R1 25,18.8 20,18 15,16.2 10,18 5,18.8', rocks: '15,10.4,2.8,1.3', planks: '8,15,3 9,12,2 20,13,3', light: [18, 7] },
    cascade:   { squares: [3, 2], air: 'L0 8,0.9 17,1.6 24,4 27.4,9.6 R1 24,18.9 19.6,18.4 18,16.2 14,15.6 12.6,13.4 9,13 7.6,10.8 4.6,10.4 3.2,8.3' },
    cathedral: { squares: [3, 3], air: 'L2 3,18 5,9 10,3 15,1.4 R0 26.6,8.4 26,14 27.4,20.6 R2 23,28.9 15,27.6 7,28.9', rocks: '11,20.2,3,1.4 18,14.6,2.6,1.3', planks: '16,25,3 15,22,3 12,16,3 22,11,4' },
    gulf:      { squares: [3, 2], air: 'L0 7,0.8 15,1.2 23,0.8 R0 25,8.3 24,12 22,17 D1 8,17 6,12 5,8.3', rocks: '11,8.8,2.2,1.1 19,8.8,2.2,1.1', planks: '9,16,3 18,16,3 7,14,2 21,14,2 22,11,2 6,11,2', light: [15, 12] },
    atrium:    { squares: [3, 2], air: 'L1 3,8.6 7,4 U1 23,4 27,8.6 R1 24,18.8 18,17.4 12,17.4 6,18.8', rocks: '10.4,12.6,2.2,1.1 19.6,9.6,2.2,1.1', planks: '14,14,3 14,10,2 13,7,3 16,4,2' },
    terrace:   { squares: [2, 2], air: 'L0 5,0.9 11,1.4 16,4 17.6,9.6 R1 14,18.9 6,18.9 L1 3,11.6 7,10.8 8.4,9.2 6,8.2', planks: '10,10,3 13,13,3 9,16,3', light: [12, 8] },
    nave:      { squares: [3, 2], air: 'L1w 3.6,7 9,2.4 15,4 21,1.8 26.4,7 R1w 25,19.2 20,17.6 15,18.8 9,17.4' },
    basin:     { squares: [2, 2], air: 'L1w 3,6.6 8,2 14,2.6 17.4,8 R1w 14,18.6 10,17.2 6,18.8', rocks: '10,11.6,2.4,1.1', planks: '5,16,2 4,13,3', light: [13.5, 9] },
  },
  deadend: {
    nook:      { squares: [1, 1], air: 'L0 4,1.6 7.4,3 8.4,6 6.4,8.4' },
    pocket:    { squares: [1, 1], air: 'L0 3.4,2.8 5.6,4.4 6.4,7 4.4,8.3' },
    den:       { squares: [2, 1], air: 'L0 5,3 10,1 16,1.4 18.8,5 16.6,8.8 10,9 5,7.8' },
    apse:      { squares: [1, 1], air: 'L0w 4.6,1.2 8,3.4 8.4,6.8 5.4,9' },
    pit:       { squares: [1, 1], air: 'U0 8.8,3 7.4,4.8 2.8,4.9 1.2,3' },
    cellar:    { squares: [1, 1], air: 'U0 9,4 8,7.6 5,8 2,7.6 1,4', planks: '2,5,3' },
    attic:     { squares: [1, 1], air: 'D0 1.1,7.4 2,4.6 5,3.4 8,4.6 8.9,7.4' },
    loft:      { squares: [2, 1], air: 'D0 1.2,6 3,2.4 9,1.4 15,2.4 18.4,5.6 16,8.4 11,8.2' },
  },
  entry: {
    camp:      { squares: [2, 1], air: 'R0 15,8.6 9,8.8 3.4,8.2 1.2,5 4,1.6 10,0.9 15,1.4' },
    crash:     { squares: [2, 2], air: 'R1 14,18.8 8,18.4 3,17 1.4,11 4,4 9,1.6 14,4 17,9.6' },
  },
  lair: {
    heart:     { squares: [3, 2], air: 'L1 3,8 8,2.4 15,1.2 23,2.4 28.4,8 28.4,15 25,18.6 20,18.4 15,16.6 10,18.4 5,18.8' },
    throne:    { squares: [3, 2], air: 'L1 4,9 9,3 17,1.4 25,3 28.6,8 27.6,13.4 23.4,14 21.6,16 18,16.4 16,18.4 8,18.9' },
    crater:    { squares: [3, 2], air: 'U1 22,3 27.6,8 28,15 23,18.6 15,17 7,18.6 2,15 2.4,8 8,3', ladders: '16,2,15' },
    summit:    { squares: [3, 2], air: 'D1 9,18 4,17.6 1.6,12 5,4.6 15,1.4 25,4.6 28.4,12 26,17.6 21,18' },
  },
};
