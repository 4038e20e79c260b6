// Turns words of a brick bitmap, one for each invocation, into a list. A workgroup's brick coordinates stay
// together, so the list is close to spatial order, which the tick needs: shuffled, it is 60% slower.
shared uint listed;

void list_bricks(uint word, uint bits, uint list, Address items, uint per_group) {
    if (gl_LocalInvocationID.x == 0) listed = 0;
    barrier();
    uint index = bits == 0 ? 0 : atomicAdd(listed, bitCount(bits));
    barrier();
    if (gl_LocalInvocationID.x == 0 && listed != 0) listed = append(list, listed, per_group);
    barrier();
    if (bits == 0) return;
    index += listed;
    uint first = pack_coord(first_coord_in(word));
    for (; bits != 0; bits &= bits - 1) Words(items).at[index++] = first + findLSB(bits);
}
