// A piece on its own, with some doors open onto stand-ins for whatever will be joined there.
import { flood } from '../../core/flood.ts';
import type { Vec } from '../../core/geometry.ts';
import type { Door } from '../../model/shape.ts';
import type { Variant } from '../../space/variants.ts';
import type { Body } from './body.ts';
import { BRIDGE, FieldBuilder } from './field.ts';
import type { Span } from './flight.ts';
import { backwards, type Survey, surveyOf } from './survey.ts';
import { isPlace, type Tread } from './treads.ts';

export class Trial {
  readonly survey: Survey;
  /** How far the piece is moved right and down, to leave room for the stand-ins. */
  readonly margin: number;
  private readonly body: Body;
  private readonly size: Vec;
  private readonly handover: number;
  /** Beyond a door in a floor or a ceiling there is no ground, only marks: by the height above the door. */
  private readonly marks = new Map<Door, Tread[]>();

  /** A jump through a ceiling passes from one piece to the next with `handover` bands still to rise. */
  constructor(body: Body, variant: Variant, open: Door[], handover: number) {
    const { perCell, halfWidths, legs } = body;
    this.body = body;
    this.size = variant.size;
    this.handover = handover;
    this.margin = Math.ceil(this.porch + (halfWidths.length + (legs?.rise ?? 0)) / perCell) + 1;
    const builder = new FieldBuilder(body);
    builder.place(variant, open, this.margin, this.margin);
    for (const door of open) (legs && door.facing[1] ? this.addShaft : this.addPorch).call(this, builder, door);
    this.survey = surveyOf(body, builder.finish(), [...this.marks.values()].flat());
  }

  private get porch() {
    return 2 * this.body.radius + 0.5;
  }

  private addPorch(builder: FieldBuilder, { at, facing, width }: Door): void {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const ends = facing[axis] ? [-BRIDGE * facing[axis], this.porch * facing[axis]] : [-width / 2, width / 2];
      return ends.map((end) => at[axis] + this.margin + end).sort((a, b) => a - b);
    });
    const { perCell } = this.body;
    for (let band = Math.round(top * perCell); band < bottom * perCell - 1e-4; band++)
      builder.add('open', band, left, right);
  }

  private addShaft(builder: FieldBuilder, door: Door): void {
    const { line, low, high } = this.sillOf(door);
    const { rise } = this.body.legs!;
    const isFloor = door.facing[1] > 0;
    const [top, bottom] = isFloor ? [line, line + 2] : [line - rise - this.body.halfWidths.length, line];
    for (let band = top; band < bottom; band++) builder.add('open', band, low, high);
    if (isFloor) builder.add('hazards', line + 1, low, high);
    const lines = isFloor ? [line + 1] : Array.from({ length: rise + 1 }, (_, up) => line - up);
    this.marks.set(
      door,
      lines.map((line) => ({ kind: 'mark', line, low, high })),
    );
  }

  private sillOf({ at, width }: Door) {
    const x = at[0] + this.margin;
    return { line: Math.round((at[1] + this.margin) * this.body.perCell), low: x - width / 2, high: x + width / 2 };
  }

  /** Who gets here is out through the door. */
  exitOf(door: Door, handover = this.handover): Tread | undefined {
    const { at, facing, width } = door;
    if (this.marks.has(door)) return this.marks.get(door)![facing[1] > 0 ? 0 : handover];
    const [x, y] = [0, 1].map((axis) => at[axis] + this.margin + facing[axis] * (this.porch - this.body.radius));
    return this.survey.treadAt([x, this.body.legs ? y + width / 2 : y]);
  }

  /** Where who comes in through a floor or a ceiling can land. */
  landingsOf(door: Door, handover = this.handover, watch?: (span: Span) => void): Tread[] {
    const { line, low, high } = this.sillOf(door);
    const { radius } = this.body;
    const found = new Set<Tread>();
    const isFloor = door.facing[1] > 0;
    const start: Tread = {
      kind: 'mark',
      line: isFloor ? line : line - handover,
      low: low + radius,
      high: high - radius,
    };
    if (start.low <= start.high)
      this.survey.fly(start, (tread) => found.add(tread), { rise: isFloor ? handover : 0, watch });
    return [...found];
  }

  /** Of a point on the ground, in the piece's own space. */
  treadAt([x, y]: Vec): Tread | undefined {
    return this.survey.treadAt([x + this.margin, y + this.margin]);
  }

  /** Whether the player can get from a door to any place past the very edge of the piece, or from one to the door. */
  leadsIn(door: Door): boolean {
    const { survey, margin, size, body } = this;
    const inside: Tread[] = [];
    for (let band = margin * body.perCell; band < (margin + size[1]) * body.perCell; band++)
      survey.eachTread(band + 1, margin + 0.5, margin + size[0] - 0.5, (tread) => inside.push(tread));
    const [places, { reached }] = [inside.filter(isPlace), this.cross(door, door)];
    return places.some((place) => reached.has(place)) || flood(places, survey.next).has(this.exitOf(door)!);
  }

  /** All that can be reached from a door or a point, and those of its places from which `to` is out of reach. */
  cross(from: Door | Vec, to: Door | Vec): { reached: Set<Tread>; traps: Tread[]; arrives: boolean } {
    const [entry, exit] = [from, to].map((end) => (Array.isArray(end) ? this.treadAt(end) : this.exitOf(end)));
    // Who leaves the way they came can come in again: the piece before answers for that.
    const landings = !Array.isArray(from) && this.marks.has(from) ? this.landingsOf(from) : undefined;
    const next = (tread: Tread) => (tread === entry && landings) || this.survey.next(tread);
    const reached = flood(entry ? [entry] : [], next);
    const leading = backwards(reached, next)(exit ? [exit] : []);
    const traps = [...reached].filter((tread) => isPlace(tread) && !leading.has(tread));
    return { reached, traps, arrives: exit !== undefined && reached.has(exit) };
  }
}
