export {
  actorOf,
  addUser,
  createOwner,
  findUser,
  hasAccounts,
  listUsers,
  removeUser,
  resetPassword,
  setRole,
} from './accounts';
export * from './actor';
export { createApiKey, listApiKeys, revokeApiKey } from './api-keys';
export * from './invites';
export * from './rate-limit';
export * from './sessions';
