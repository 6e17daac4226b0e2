export * from './encoding';
export * from './geometry';
export * from './outcome';
export * from './tree';
export * from './types';
