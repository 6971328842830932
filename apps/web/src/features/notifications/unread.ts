export function useUnreadNotifications(): number {
  return 0;
}
