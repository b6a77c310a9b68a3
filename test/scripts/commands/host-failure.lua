-- A host command's failure has the line of its call.
-- define: { odd: { params: { n: 'number' }, run(_, { n }) {
--   if (n % 2 === 0) throw new Error(`${n} is even`);
--   return n > 4 ? { n } : n;
--   } } }
odd(1)
odd(2) -- fault: /2 is even/
print("on")
