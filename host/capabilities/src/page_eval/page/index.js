import { required } from '#engine/element/errors.js';
import { withMemo } from '#engine/element/memo.js';
import { elementOf } from '#engine/element/registry.js';
import { gateTarget } from '../../input/page/gate/target.js';

export default {
  methods: { auditedTarget: (/** @type {number} */ id) => withMemo(() => gateTarget(required(id))) },
  nodeFunctions: { scriptedNode: elementOf },
};
