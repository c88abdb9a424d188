// Who is signed in. Roles here only choose what is offered; the server decides what is allowed.

export const session = { me: null };

export const holds = (role) => session.me.roles.includes(role);
