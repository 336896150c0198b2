/** The protocol that this module speaks. Its types are generated, in protocol.d.ts. */
export const PROTOCOL = 1;
