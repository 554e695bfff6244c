/**
 * The shapes that the server sends. docs/api.md describes them.
 *
 * @typedef {object} Seat
 * @property {number | null} player
 * @property {string} name
 * @property {string} avatar
 * @property {string} [card_back]
 * @property {string} [table_color]
 * @property {string[]} [open_hand] Added by a puzzle.
 * @property {string | null} bot
 * @property {number} cards
 * @property {boolean} covered
 * @property {number | null} left_at
 * @property {number} head_start_ms
 * @property {number} wins
 *
 * @typedef {object} Action
 * @property {string} type
 * @property {string} [card]
 * @property {string} [color]
 * @property {string} [direction]
 * @property {number} [target]
 * @property {number} [ms]
 *
 * @typedef {object} Move
 * @property {number} seat
 * @property {string} type
 * @property {string | null} [card]
 * @property {string} [color]
 * @property {string} [direction]
 * @property {number} [target]
 * @property {boolean} [cover]
 * @property {boolean} [reshuffled]
 * @property {number} [winner] Only when time is called, which is the one move with no seat.
 * @property {number} [loser]
 * @property {Record<string, number | null>} [times]
 * @property {string} [reason]
 * @property {number[]} [false_starts]
 *
 * @typedef {object} View
 * @property {string} id
 * @property {string} status
 * @property {string} pace
 * @property {number | null} turn_seconds
 * @property {number} [bot_delay_ms]
 * @property {number} version
 * @property {number} revision
 * @property {number | null} you
 * @property {number | null} host
 * @property {Seat[]} seats
 * @property {number[]} present
 * @property {string[]} hand
 * @property {string | null} top
 * @property {string | null} color
 * @property {number} draw_pile
 * @property {number | null} deadline_in_ms
 * @property {number} [arrived_at] Added by the page, since `deadline_in_ms` counts from then.
 * @property {string | null} coverable_at
 * @property {string | null} phase
 * @property {number | null} turn
 * @property {Action[]} legal
 * @property {number | null} winner
 * @property {boolean} won_by_stand_in
 * @property {{revision: number, seat: number, phrase: string}[]} phrases
 * @property {Record<string, number | boolean>} rules
 * @property {boolean} rated
 * @property {boolean} paused
 * @property {number | null} [begins_in_ms]
 * @property {number} banked
 * @property {Move[]} [moves]
 * @property {boolean} [is_shared] Added by a page that several people look at. It says names, never "you".
 */
export {};
