import { elementOf } from '#engine/element/registry.js';
import { conditionalRules } from './conditional.js';
import { examine, examineFrame } from './examine.js';
import { elementsAt } from './points.js';
import { propertyFacts, styleAncestor } from './properties.js';

export default {
  methods: { conditionalRules, elementsAt, examine, examineFrame, propertyFacts, styleAncestor },
  nodeFunctions: { inspectedNode: elementOf },
};
