// Does the arithmetic that several modules need.

/**
 * Returns the largest number, or 0 if none is positive. Unlike Math.max(...numbers), it takes a list of any length.
 * @type {(numbers: number[]|Float64Array) => number}
 */
export const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {(value: number, least: number, most: number) => number} `least` wins if the bounds cross */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(a: number, b: number) => number} a comparator for sort */
export const ascending = (a, b) => a - b;
