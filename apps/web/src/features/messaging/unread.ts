export function useUnreadMessages(): number {
  return 0;
}
