-- The key only picks the node, so that a cluster has one clock.
return redis.call('TIME')
