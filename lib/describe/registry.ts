import { anglogram } from './descriptors/anglogram';
import { colour } from './descriptors/colour';
import { layout } from './descriptors/layout';
import { patterns } from './descriptors/patterns';
import { purpose } from './descriptors/purpose';
import { template } from './descriptors/template';
import { words } from './descriptors/words';

/** Each of these can describe a capture. */
export const DESCRIPTORS = { anglogram, layout, patterns, words, template, purpose, colour };

export type DescriptorKind = keyof typeof DESCRIPTORS;
export type FeatureSetsOf<Kind extends DescriptorKind> = ReturnType<(typeof DESCRIPTORS)[Kind]['decode']>;
export type FeatureSetName = { [Kind in DescriptorKind]: keyof FeatureSetsOf<Kind> }[DescriptorKind];
