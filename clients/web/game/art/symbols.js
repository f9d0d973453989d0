// The pictures on buttons.

import {GOLD, INK, PAPER} from './pen.js';

/** @type {Record<string, import('./pen.js').Picture>} */
export const SYMBOLS = {
  quests(pen) {
    pen.shape('M-.25 -.32H.25V.32H-.25Z', PAPER);
    pen.line('M-.13 -.12H.13M-.13 0H.13M-.13 .12H.02');
    pen.line('M-.3 -.32H.3M-.3 .32H.3', '#b5482f', 0.1);
  },
  bag(pen) {
    pen.shape('M-.1 -.16L-.2 -.34H.2L.1 -.16C.44 0 .42 .34 0 .34S-.44 0 -.1 -.16', '#d98f4e');
    pen.line('M-.13 -.16H.13l.1 .16', '#b5482f', 0.06);
  },
  mail(pen) {
    pen.shape('M-.35 -.23H.35V.25H-.35Z', PAPER);
    pen.line('M-.35 -.23L0 .06L.35 -.23');
    pen.dot(0, 0.05, 0.07, '#d9483b');
  },
  match(pen) {
    pen.shape('M-.2 -.32Q0 -.4 .1 -.3T.36 -.28V.06Q.2 .12 .1 .03T-.2 .02Z', '#d9483b');
    pen.line('M-.22 -.36V.36', INK, 0.06);
  },
  chat(pen) {
    pen.shape('M-.12 .2C-.5 .16 -.46 -.3 0 -.3S.5 .2 .06 .2L-.18 .36Z', PAPER);
    for (const x of [-0.15, 0, 0.15]) pen.dot(x, -0.05, 0.04);
  },
  help(pen) {
    pen.oval(0, 0, 0.34, 0.34, '#8fd0c6');
    pen.line('M-.11 -.09C-.11 -.25 .13 -.24 .12 -.09C.11 0 0 -.02 0 .07M0 .19v.01', INK, 0.07);
  },
  SKILL_TYPE_AUTO(pen) {
    pen.shape(
      'M0 -.38L.1 -.14L.35 -.2L.19 .02L.34 .24L.08 .18L-.03 .38L-.11 .15L-.37 .17L-.19 -.03L-.31 -.26L-.08 -.17Z',
      GOLD,
    );
  },
  SKILL_TYPE_PROJECTILE(pen) {
    pen.line('M-.34 .14L-.12 -.08M-.3 .3L0 0M-.14 .34L.08 .12', '#d98f4e', 0.06);
    pen.oval(0.13, -0.13, 0.2, 0.2, '#8cc269');
  },
  SKILL_TYPE_MELEE_ATTACK(pen) {
    pen.shape('M-.34 -.26C.3 -.5 .52 .1 .14 .38C.24 0 .06 -.26 -.34 -.26', '#f08a6c');
    pen.shape('M-.32 -.04C0 -.12 .1 .12 -.06 .32Q-.08 .04 -.32 -.04', PAPER);
  },
  SKILL_TYPE_BUFF(pen) {
    pen.shape('M0 -.36L.3 -.02H.13V.33H-.13V-.02H-.3Z', '#b48ee0');
  },
};
