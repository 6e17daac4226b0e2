export * from './attributes';
export * from './encoding';
export * from './exchange';
export * from './faults';
export * from './geometry';
export * from './outcome';
export * from './tree';
export * from './types';
